//! How a part of the state is written to the schema, and read back from it.

/// Why a save that has the right checksum and the right shape still makes no sense.
#[derive(Debug)]
pub struct Damage(pub &'static str);

/// A part of the state, and the type in the schema that stands for it.
pub trait Saved: Sized {
    type Schema;

    fn save(&self) -> Self::Schema;

    fn restore(saved: Self::Schema) -> Result<Self, Damage>;
}

impl<T: Saved> Saved for Option<T> {
    type Schema = Option<T::Schema>;

    fn save(&self) -> Self::Schema {
        self.as_ref().map(T::save)
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        saved.map(T::restore).transpose()
    }
}

impl<T: Saved> Saved for Vec<T> {
    type Schema = Vec<T::Schema>;

    fn save(&self) -> Self::Schema {
        self.iter().map(T::save).collect()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        saved.into_iter().map(T::restore).collect()
    }
}

/// The schema has no box of its own for this, since one changes no byte.
impl<T: Saved> Saved for Box<T> {
    type Schema = T::Schema;

    fn save(&self) -> Self::Schema {
        T::save(self)
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        T::restore(saved).map(Box::new)
    }
}
