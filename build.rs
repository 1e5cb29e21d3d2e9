//! The built-in packs and the template are compiled in, so editing one must rebuild.

fn main() {
    for folder in ["scenarios", "cli/template"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
