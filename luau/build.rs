//! Compiles Luau as mlua would, but with flags of our own. A crate can give mlua's build none, and `.cargo/config.toml`
//! reaches neither `cargo install --git` nor a game.

use std::env;

/// The variable from which `luau0_src` takes more flags.
const FLAGS_VARIABLE: &str = "LUAU_CXXFLAGS";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Without this, Luau checks its own assertions in release builds too. Debug builds keep them either way.
    let mut flags = String::from("-DNDEBUG");
    // A compiler for ARM64 would fuse multiplications with additions, which rounds differently. MSVC does not.
    if env::var("CARGO_CFG_TARGET_ENV").as_deref() != Ok("msvc") {
        flags += " -ffp-contract=off";
    }
    add_flags(&flags);

    let artifacts = luau0_src::Build::new().build();
    println!("cargo::rustc-link-search=native={}", artifacts.lib_dir().display());
    // mlua does not depend on this crate, so a linker may meet these libraries before it knows what mlua needs of them.
    for library in artifacts.libs() {
        println!("cargo::rustc-link-lib=static:+whole-archive={library}");
    }
    println!("cargo::rustc-env=LUAU_VERSION={}", artifacts.version().expect("the source tells its version"));
}

#[expect(unsafe_code, reason = "the environment is the only way to pass flags")]
fn add_flags(ours: &str) {
    let theirs = env::var(FLAGS_VARIABLE).unwrap_or_default();
    // SAFETY: no other thread has been started.
    unsafe { env::set_var(FLAGS_VARIABLE, format!("{ours} {theirs}")) };
}
