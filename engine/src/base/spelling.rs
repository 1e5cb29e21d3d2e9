//! Finding the name that a typo was meant to be.

/// The candidate that `typed` is most likely a misspelling of, if any is close.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    if typed.len() > 100 {
        return None;
    }
    let lower = typed.to_lowercase();
    let allowed = (lower.chars().count() + 1) / 3;
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref() != typed)
        .filter_map(|candidate| {
            let other = candidate.as_ref().to_lowercase();
            let edits = strsim::osa_distance(&lower, &other);
            // `fov` for `fov_deg`, `zigzag` for `evade.zigzag`: right as far as it goes.
            let partial = other.starts_with(&format!("{lower}_")) || other.ends_with(&format!(".{lower}"));
            (edits <= allowed || partial)
                .then(|| (edits, other.chars().next() != lower.chars().next(), candidate.as_ref().to_owned()))
        })
        // Ties go to the same first letter and then the alphabet, so the advice does not depend on the order of the candidates.
        .min()
        .map(|(.., name)| name)
}

/// Advice for an unknown name: the nearest valid one, else all of them if they are few, else `otherwise`.
pub fn suggest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>, otherwise: &str) -> String {
    let mut names: Vec<String> = candidates.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if let Some(name) = nearest(typed, &names) {
        return format!("did you mean `{name}`?");
    }
    names.sort();
    names.dedup();
    if names.is_empty() || names.len() > 24 {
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
