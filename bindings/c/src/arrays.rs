//! Arrays of structs that can grow. The caller says how large it takes each to be, and they are laid out at that size.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};

use crate::pointers::{Out, bytes};
use crate::status::{Failure, Outcome, c_string};

/// Bytes. No struct will ever be so large, so a larger size is some other argument.
const LARGEST_STRUCT: usize = 4096;

/// No struct has grown yet, so each must be at least as large as it is now.
fn check_size<T>(size: usize) -> Outcome {
    if (size_of::<T>()..=LARGEST_STRUCT).contains(&size) && size.is_multiple_of(align_of::<T>()) {
        return Ok(());
    }
    let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
    Err(Failure::bad_argument(format!("`item_size` is {size}; pass sizeof({name})")))
}

/// The structs of an array from C. Any fields that this version does not know are passed over.
pub unsafe fn read<T: Copy>(items: *const T, count: usize, size: usize) -> Outcome<impl Iterator<Item = T>> {
    check_size::<T>(size)?;
    unsafe { bytes(items.cast(), count.saturating_mul(size), "the array") }?;
    Ok((0..count).map(move |index| unsafe { items.byte_add(index * size).read_unaligned() }))
}

/// The three arguments by which C asks for an array.
pub struct Wanted<T> {
    size: usize,
    items: Out<*const T>,
    count: Out<usize>,
}

impl<T> Wanted<T> {
    pub unsafe fn new(size: usize, items: *mut *const T, count: *mut usize) -> Outcome<Self> {
        check_size::<T>(size)?;
        unsafe { Ok(Self { size, items: Out::new(items, "the array")?, count: Out::new(count, "count")? }) }
    }
}

/// The memory of an array that C is reading, with its texts.
#[derive(Default)]
pub struct Array {
    words: Vec<u64>,
    texts: Vec<CString>,
}

/// Makes texts that last as long as an array does.
pub struct Texts<'a>(&'a mut Vec<CString>);

impl Texts<'_> {
    pub fn add(&mut self, text: &str) -> *const c_char {
        self.0.push(c_string(text));
        self.0[self.0.len() - 1].as_ptr()
    }
}

impl Array {
    /// Fields that the caller has and this version lacks are zero.
    pub fn fill<S, T: Copy>(
        &mut self,
        wanted: Wanted<T>,
        sources: impl IntoIterator<Item = S>,
        mut convert: impl FnMut(S, &mut Texts) -> T,
    ) -> Outcome {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        self.words.clear();
        self.texts.clear();
        let mut count = 0;
        for source in sources {
            let item = convert(source, &mut Texts(&mut self.texts));
            self.words.resize(((count + 1) * wanted.size).div_ceil(size_of::<u64>()), 0);
            // SAFETY: there is now room for it, and the size is a multiple of its alignment.
            unsafe { self.words.as_mut_ptr().cast::<T>().byte_add(count * wanted.size).write(item) };
            count += 1;
        }
        wanted.items.put(self.words.as_ptr().cast())?;
        wanted.count.put(count)
    }
}

/// Names that last as long as their game, such as those of groups.
#[derive(Default)]
pub struct Names(BTreeMap<String, CString>);

impl Names {
    pub fn get(&mut self, name: &str) -> *const c_char {
        match self.0.get(name) {
            Some(known) => known.as_ptr(),
            None => self.0.entry(name.to_owned()).or_insert(c_string(name)).as_ptr(),
        }
    }
}
