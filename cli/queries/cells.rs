//! The cells of one line of a table of queries.

/// A query has this many numbers.
pub const NUMBERS: usize = 4;
/// In the order in which they are tried. A comma is last, since `1,5` may be a number.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
/// What programs write where they have no number, in lower case.
const WORDS_FOR_NOTHING: [&str; 9] = ["nan", "na", "n/a", "null", "none", "nil", "inf", "-", "?"];

/// Cells are parted by tabs, semicolons or commas, or failing those by spaces.
pub fn split(line: &str) -> Vec<String> {
    let by_spaces: Vec<String> = line.split_whitespace().map(|word| word.trim_matches('"').to_owned()).collect();
    let has_spaced_numbers =
        by_spaces.len() >= NUMBERS && by_spaces[..NUMBERS].iter().all(|it| is_number_in_any_style(it));
    for separator in SEPARATORS.into_iter().filter(|&separator| separator != b',' || !has_spaced_numbers) {
        let cells = split_at(line, separator);
        if cells.len() >= NUMBERS {
            return cells;
        }
    }
    // A short line is split all the same, so that the message names the column that it lacks.
    let splits = SEPARATORS.into_iter().map(|separator| split_at(line, separator));
    splits.chain([by_spaces]).max_by_key(Vec::len).unwrap_or_default()
}

fn split_at(line: &str, separator: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches('"').trim().to_owned()).collect()
}

pub fn number(cell: &str) -> Option<f32> {
    cell.parse().ok().filter(|number: &f32| number.is_finite())
}

fn is_number_in_any_style(cell: &str) -> bool {
    number(cell).is_some() || has_comma_in_number(cell)
}

pub fn has_comma_in_number(cell: &str) -> bool {
    !cell.ends_with(',') && cell.contains(',') && number(&cell.replace([',', '.'], "")).is_some()
}

pub fn starts_like_number(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+', '.']).starts_with(|first: char| first.is_ascii_digit())
}

/// Such as `#N/A`, `#DIV/0!`, or the `####` of a column that was too narrow.
pub fn is_spreadsheet_error(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else { return false };
    let is_in_name = |letter: char| letter.is_uppercase() || "/0!?¡¿_#".contains(letter);
    !name.is_empty() && !name.starts_with('0') && name.chars().all(is_in_name)
}

/// Whether the cell stands where a number could not be worked out.
pub fn stands_for_nothing(cell: &str) -> bool {
    is_spreadsheet_error(cell) || WORDS_FOR_NOTHING.contains(&cell.to_lowercase().as_str())
}
