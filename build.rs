//! The standard library, the built-in packs and the template are compiled in, so editing one must rebuild.

fn main() {
    for folder in ["scripts", "scenarios", "cli/template"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
