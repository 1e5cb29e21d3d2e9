//! `--json`: what the table says, for a program to read.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use zaroff_trials::{Design, Job, Mean, MetricSummary, Row};

fn mean(mean: Mean) -> Value {
    let [low, high] = [mean.interval.map(|it| it.low), mean.interval.map(|it| it.high)];
    json!({ "runs": mean.runs, "mean": mean.value, "low": low, "high": high })
}

/// A value that is also JSON, such as a number, is given as that, and any other as it was typed.
fn typed_value(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

pub fn summary(design: &Design, rows: &BTreeMap<Job, Row>, metrics: &[MetricSummary]) -> Value {
    let mut variants = Vec::new();
    for (index, variant) in design.variants.iter().enumerate() {
        let settings =
            design.keys.iter().zip(&variant.values).map(|(key, value)| (key.name.clone(), typed_value(value)));
        let mut means = Map::new();
        for metric in metrics {
            if let Some(mut value) = metric.means[index].map(mean) {
                value["difference"] = metric.differences[index].map(mean).into();
                means.insert(metric.name.clone(), value);
            }
        }
        let own_rows = rows.range(Job { variant: index, seed: 0 }..Job { variant: index + 1, seed: 0 });
        let failure =
            |(job, row): (&Job, &Row)| Some(json!({ "seed": design.seeds[job.seed], "error": row.error.as_ref()? }));
        let failures: Vec<Value> = own_rows.filter_map(failure).collect();
        variants.push(json!({ "settings": Map::from_iter(settings), "metrics": means, "failures": failures }));
    }
    json!({ "variants": variants })
}
