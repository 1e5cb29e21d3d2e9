//! The built-in packs are compiled in, so editing one must rebuild.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
}
