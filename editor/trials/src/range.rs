//! `low..high`, as `--vary` takes it.

/// A range is told apart in this many steps, or up to ten times as many.
const FINEST_STEPS: f64 = 1000.0;
const MOST_VALUES: usize = 10_000;

/// The numbers from one to a higher one.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    /// The least.
    pub low: f64,
    /// The greatest.
    pub high: f64,
}

impl Range {
    /// `None` if it is not two numbers with `..` between them.
    pub fn parse(text: &str) -> Option<Result<Self, String>> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let (low, high) = text.split_once("..")?;
        let range = Self { low: number(low)?, high: number(high)? };
        Some(if range.low < range.high {
            Ok(range)
        } else if range.low == range.high {
            Err("this range is empty; make its ends differ, or use --set for one value".into())
        } else {
            Err(format!("this range is reversed; write {}..{}", range.high, range.low))
        })
    }

    /// The values of `low..high:count`, evenly spaced. `None` if the text is not of that form.
    pub(crate) fn values_of(text: &str) -> Option<Result<Vec<String>, String>> {
        let (range, count) = text.rsplit_once(':')?;
        let count = count.trim().parse().ok().filter(|count| (2..=MOST_VALUES).contains(count));
        Some(Self::parse(range)?.and_then(|range| {
            let steps = count.ok_or("after the colon, give a number of values from 2 to 10,000")? - 1;
            let value = |step: usize| range.rounded(range.at(step as f64 / steps as f64), steps as f64 * FINEST_STEPS);
            Ok((0..=steps).map(|step| value(step).to_string()).collect())
        }))
    }

    /// The value that is a share of the way up.
    pub(crate) fn at(self, share: f64) -> f64 {
        self.low + (self.high - self.low) * share
    }

    /// Like `at`, with no more decimals than a designer would write.
    pub(crate) fn tidy_at(self, share: f64) -> f64 {
        self.rounded(self.at(share), FINEST_STEPS)
    }

    fn rounded(self, value: f64, steps: f64) -> f64 {
        let decimals = (steps / (self.high - self.low)).log10().ceil().max(0.0) as usize;
        // Adding 0 turns -0 into 0.
        format!("{value:.decimals$}").parse().unwrap_or(value).clamp(self.low, self.high) + 0.0
    }
}
