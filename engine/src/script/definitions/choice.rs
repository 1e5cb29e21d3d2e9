//! A choice's options and their scores.

use super::part::{DefinitionPart, Parsed};
use crate::base::{Code, Name};
use crate::mind::{Choice, ChoiceOption, Factor, Given, parse_amount, parse_score};
use crate::script::definition_fields::OPTION_FIELDS;
use crate::script::spec::Spec;

pub fn parse(choice: &Name, table: &DefinitionPart) -> Parsed<Choice> {
    let mut options = Vec::<ChoiceOption>::new();
    for entry in table.list("options")? {
        let option = option(choice, &entry, options.len() + 1)?;
        if options.iter().any(|other| other.name == option.name) {
            let message = format!("two options are called `{}`; give one another `name`", option.name);
            return Err(entry.get("name").unwrap_or(entry).error(Code::AmbiguousName, message));
        }
        options.push(option);
    }
    if options.is_empty() {
        let message = "a choice needs `options`, as in `options = { { run = \"wander\", score = 0.2 } }`";
        return Err(table.error(Code::MissingKey, message));
    }
    Ok(Choice { options })
}

fn option(choice: &Name, table: &DefinitionPart, number: usize) -> Parsed<ChoiceOption> {
    table.check_fields("option", OPTION_FIELDS)?;
    let run =
        table.run()?.ok_or_else(|| table.error(Code::MissingKey, "an option needs `run`, which is what it does"))?;
    let name = match (table.get("name"), &run) {
        (Some(name), _) => name.as_text("a string")?.clone(),
        (None, Given::Fixed(call)) => call.name.clone(),
        (None, Given::Computed(_)) => format!("option {number}").into(),
    };
    let cooldown = |field: DefinitionPart| field.as_given(Code::BadValue, |value| parse_amount(value, "`cooldown`"));
    Ok(ChoiceOption {
        run,
        factors: factors(table, &name)?,
        cooldown: table.get("cooldown").map(cooldown).transpose()?,
        full_name: format!("{choice}:{name}").into(),
        name,
        written: table.written.clone(),
    })
}

fn factors(option: &DefinitionPart, name: &Name) -> Parsed<Vec<Factor>> {
    let missing =
        || option.error(Code::MissingKey, format!("`{name}` needs a `score`: a number, a function or a table of them"));
    let factor = |name: Option<Name>, part: &DefinitionPart| {
        Ok(Factor { name, value: part.as_given(Code::BadValue, parse_score)?, written: part.written.clone() })
    };
    let score = option.get("score").ok_or_else(missing)?;
    match score.spec {
        Spec::Table(entries) if entries.is_empty() => Err(missing()),
        Spec::Table(_) => {
            option.named_entries("score")?.iter().map(|part| factor(Some(part.name.into()), part)).collect()
        }
        _ => Ok(vec![factor(None, &score)?]),
    }
}
