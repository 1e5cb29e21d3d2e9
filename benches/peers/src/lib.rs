//! Each peer takes its input as numbers on standard input, and prints the seconds that it worked and then its evidence.

/// Everything on standard input, in records of `N` numbers.
pub fn records<const N: usize>() -> Vec<[f32; N]> {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let numbers: Vec<f32> = text.split_whitespace().map(|word| word.parse().expect("the input is numbers")).collect();
    numbers.as_chunks().0.to_vec()
}

/// The command's argument at `position`, from 1.
pub fn argument(position: usize) -> f32 {
    std::env::args().nth(position).and_then(|word| word.parse().ok()).expect("the benchmark passes a number here")
}
