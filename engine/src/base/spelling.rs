//! Finding the name that a typo was meant to be.

/// Bytes. Anything longer is no name, and would be slow to compare.
const LONGEST_NAME: usize = 100;
/// Valid names that are few enough to list in a message.
const MOST_LISTED: usize = 24;

/// The least is the best. Ties end in the alphabet, so the advice does not depend on the order of the candidates.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Guess {
    edits: usize,
    first_letter_differs: bool,
    name: String,
}

/// The candidate that `typed` is most likely a misspelling of, if any is close.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let lowercase = typed.to_lowercase();
    let allowed_edits = (lowercase.chars().count() + 1) / 3;
    let guess = |candidate: S| {
        let other = candidate.as_ref().to_lowercase();
        let edits = strsim::osa_distance(&lowercase, &other);
        // `fov` for `fov_deg`, and `zigzag` for `evade.zigzag`, are right as far as they go.
        let is_part = other.starts_with(&format!("{lowercase}_")) || other.ends_with(&format!(".{lowercase}"));
        (edits <= allowed_edits || is_part).then(|| Guess {
            edits,
            first_letter_differs: other.chars().next() != lowercase.chars().next(),
            name: candidate.as_ref().to_owned(),
        })
    };
    let others = candidates.into_iter().filter(|candidate| candidate.as_ref() != typed);
    others.filter_map(guess).min().map(|best| best.name)
}

/// Advice for an unknown name: the nearest valid one, else all of them if they are few, else `otherwise`.
pub fn suggest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>, otherwise: &str) -> String {
    let mut names: Vec<String> = candidates.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if let Some(name) = nearest(typed, &names) {
        return format!("did you mean `{name}`?");
    }
    names.sort();
    names.dedup();
    if names.is_empty() || names.len() > MOST_LISTED {
        otherwise.to_owned()
    } else {
        format!("expected one of: {}", names.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_slips_but_not_strangers() {
        let names = ["sees", "seen_by", "fov_deg", "evade.zigzag"];
        assert_eq!(nearest("sese", names).as_deref(), Some("sees"));
        assert_eq!(nearest("fov", names).as_deref(), Some("fov_deg"));
        assert_eq!(nearest("zigzag", names).as_deref(), Some("evade.zigzag"));
        assert_eq!(nearest("banana", names), None);
    }
}
