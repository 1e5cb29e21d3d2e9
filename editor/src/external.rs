//! Opening a file at a line in the designer's own editor.

use std::path::Path;
use std::process::{Command, Stdio};

/// Editors that need a terminal to run in.
const IN_TERMINAL: [&str; 8] = ["vi", "vim", "nvim", "nano", "micro", "hx", "kak", "ne"];

/// The editor that the environment names, if any.
pub fn configured() -> Option<String> {
    ["ZAROFF_EDITOR", "VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.trim().is_empty()))
}

/// The program and its arguments. `editor` may place them itself, with `{file}` and `{line}`.
pub fn command_line(editor: Option<&str>, file: &Path, line: u32) -> Result<Vec<String>, String> {
    let file = std::path::absolute(file).unwrap_or(file.to_owned()).display().to_string();
    let line = line.to_string();
    let usual = if cfg!(target_os = "macos") {
        "open -t"
    } else if cfg!(windows) {
        "notepad"
    } else {
        "xdg-open"
    };
    let editor = editor.unwrap_or(usual).trim();
    let given = if Path::new(editor).is_file() { vec![editor.to_owned()] } else { split_words(editor)? };
    let mut words: Vec<&str> = given.iter().map(String::as_str).collect();
    let program = Path::new(words[0]).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    words.extend(match program.as_str() {
        _ if editor.contains("{file}") => &[][..],
        "code" | "codium" | "cursor" => &["--goto", "{file}:{line}"],
        "subl" | "zed" | "hx" => &["{file}:{line}"],
        "idea" | "kate" => &["--line", "{line}", "{file}"],
        "open" | "notepad" | "xdg-open" => &["{file}"],
        _ => &["+{line}", "{file}"],
    });
    if cfg!(target_os = "linux") && IN_TERMINAL.contains(&program.as_str()) {
        words.splice(..0, ["x-terminal-emulator", "-e"]);
    }
    Ok(words.into_iter().map(|word| word.replace("{line}", &line).replace("{file}", &file)).collect())
}

/// As a shell would, except that on Windows a backslash is part of a path.
fn split_words(command: &str) -> Result<Vec<String>, String> {
    let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    let words = shlex::split(&escaped).filter(|words| !words.is_empty());
    words.ok_or_else(|| format!("`{command}` is no command for an editor; check its quotes"))
}

pub fn launch(words: &[String]) -> Result<(), String> {
    // On Windows `code` is `code.cmd`, and starting a program by its name finds only an `.exe`.
    let program = which::which(&words[0]).unwrap_or_else(|_| words[0].clone().into());
    let started = Command::new(program).args(&words[1..]).stdin(Stdio::null()).spawn();
    let advice = "set ZAROFF_EDITOR to a command, such as `code --goto {file}:{line}`";
    let mut child = started.map_err(|error| format!("`{}` could not be started ({error}); {advice}", words[0]))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
