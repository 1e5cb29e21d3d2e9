//! Each misuse that the C API would let through is a panic or a script error.

use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::chunk::Compiler;

use super::bytecode::Bytecode;
use super::caller::Caller;
use super::interpreter::Interpreter;
use super::positions::Type;
use crate::base::{AgentId, Handle, NodeId, Table, Value};

const FUEL: i64 = 1_000_000;

fn interpreter() -> Interpreter<()> {
    Interpreter::new(|_| None)
}

/// The message of the script error, if there is one.
fn run_in<T>(interpreter: &mut Interpreter<()>, body: impl FnOnce(&mut Caller<()>) -> T + Send) -> Result<T, String> {
    interpreter.protect(&mut (), None, FUEL, |caller| Ok(body(caller))).map_err(|fault| fault.message)
}

fn run<T>(body: impl FnOnce(&mut Caller<()>) -> T + Send) -> Result<T, String> {
    run_in(&mut interpreter(), body)
}

#[track_caller]
fn assert_panics<T>(expected: &str, action: impl FnOnce() -> T) {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("the misuse is caught");
    let message = payload.downcast_ref::<String>().expect("the panic has a message");
    assert!(message.starts_with("misuse of the Lua stack") && message.contains(expected), "{message}");
}

/// Runs `body` with one number in the frame.
#[track_caller]
fn assert_misuse<T>(expected: &str, body: impl FnOnce(&mut Caller<()>) -> T + Send) {
    assert_panics(expected, || {
        run(|caller| {
            caller.stack.push_number(1.0);
            body(caller);
        })
    });
}

#[test]
fn a_position_outside_the_frame_is_refused() {
    let pseudo_positions = [mlua::ffi::LUA_REGISTRYINDEX, mlua::ffi::LUA_GLOBALSINDEX];
    for at in [0, -2, 21, i32::MIN, i32::MAX].into_iter().chain(pseudo_positions) {
        let expected = "is not in a frame of 1";
        assert_misuse(expected, |caller| caller.stack.type_of(at));
        assert_misuse(expected, |caller| caller.stack.truth(at));
        assert_misuse(expected, |caller| caller.stack.number(at));
        assert_misuse(expected, |caller| caller.stack.vector(at));
        assert_misuse(expected, |caller| caller.stack.text(at));
        assert_misuse(expected, |caller| caller.stack.atom(at));
        assert_misuse(expected, |caller| caller.stack.handle_at(at));
        assert_misuse(expected, |caller| caller.stack.agent_at(at));
        assert_misuse(expected, |caller| caller.stack.identity(at));
        assert_misuse(expected, |caller| caller.stack.builtin(at));
        assert_misuse(expected, |caller| caller.stack.push_copy(at));
        assert_misuse(expected, |caller| caller.stack.push_metatable(at));
        assert_misuse(expected, |caller| caller.stack.push_upvalue(at, 1));
    }
    assert_misuse("no call is -1 levels up", |caller| caller.stack.frame(-1));
}

#[test]
fn an_argument_that_was_left_out_reads_as_nil_but_cannot_be_written() {
    assert_eq!(run(|caller| caller.stack.type_of(20)), Ok(Type::Nil));
    assert_misuse("position 2 is not in a frame of 1", |caller| caller.stack.replace(2));
}

#[test]
fn no_more_can_be_popped_than_the_frame_holds() {
    assert_misuse("2 values are needed", |caller| caller.stack.pop(2));
    assert_misuse("values are needed", |caller| caller.stack.pop(-1));
    assert_misuse("cannot hold -3", |caller| caller.stack.set_top(-3));
    assert_misuse("position -3", |caller| caller.stack.set_pair());
    assert_misuse("position -2", |caller| caller.stack.set_metatable());
    assert_panics("position -1", || run(|caller| caller.stack.keep()));
}

#[test]
fn only_a_table_is_treated_as_one() {
    let expected = "should hold a table";
    assert_misuse(expected, |caller| caller.stack.freeze(1));
    assert_misuse(expected, |caller| caller.stack.freeze(2));
    assert_misuse(expected, |caller| caller.stack.push_field(1, "name"));
    assert_misuse(expected, |caller| caller.stack.next_pair(1, &mut 0));
    assert_misuse(expected, |caller| {
        caller.stack.set_top(3);
        caller.stack.set_pair();
    });
    assert_misuse(expected, |caller| {
        caller.stack.push_bool(true);
        caller.stack.set_metatable();
    });
}

#[test]
fn a_cursor_that_has_finished_or_strayed_finds_nothing() {
    for mut cursor in [-1, i32::MIN, i32::MAX] {
        let found = run(|caller| {
            caller.stack.push_entries(&Table::list([Value::Bool(true)]), 0, false);
            caller.stack.next_pair(1, &mut cursor)
        });
        assert_eq!(found, Ok(false));
    }
}

#[test]
fn a_call_needs_a_function_under_its_arguments() {
    assert_misuse("2 values are needed", |caller| caller.call(1, 0));
    assert_misuse("values are needed", |caller| caller.call(usize::MAX, 0));
    assert_misuse("cannot be asked for", |caller| caller.call(0, usize::MAX));
    let called_nil = run(|caller| {
        caller.stack.push_nil();
        caller.call(0, 0);
    });
    assert!(called_nil.unwrap_err().contains("attempt to call a nil value"));
}

#[test]
fn a_binding_cannot_return_more_than_it_has() {
    assert_misuse("2 values are needed, and the frame has 0", |caller| {
        caller.push_binding(|_| Ok(2));
        caller.call(0, 2);
    });
}

#[test]
fn the_stack_grows_at_every_kind_of_push_and_overflows_with_a_script_error() {
    let pushes: [fn(&mut Caller<()>); 9] = [
        |caller| caller.stack.push_nil(),
        |caller| caller.stack.push_number(1.0),
        |caller| caller.stack.push_text("text"),
        |caller| caller.stack.push_world(),
        |caller| caller.stack.push_copy(1),
        |caller| caller.stack.push_table(0, 0),
        |caller| caller.stack.push_global("table"),
        |caller| caller.push_binding(|_| Ok(0)),
        |caller| assert!(caller.stack.next_pair(1, &mut 0)),
    ];
    for push in pushes {
        let top = run(|caller| {
            caller.stack.push_globals();
            for _ in 0..5000 {
                push(caller);
            }
            caller.stack.top()
        });
        assert!(top.unwrap() > 5000);
    }
    assert_eq!(run(|caller| caller.stack.set_top(2_000_000)), Err("stack overflow".into()));
    assert!(run(|caller| caller.stack.push_table(usize::MAX, 0)).is_err());
}

#[test]
fn a_reference_works_only_in_its_own_interpreter() {
    let mut owner = interpreter();
    let kept = run_in(&mut owner, |caller| {
        caller.stack.push_text("kept");
        caller.stack.keep()
    });
    let kept = kept.unwrap();
    let temporary = run_in(&mut owner, |caller| {
        caller.stack.push_ref(kept);
        assert!(caller.stack.is_text(1, "kept"));
        caller.stack.keep_temporarily()
    });
    assert_misuse("another interpreter", |caller| caller.stack.push_ref(kept));
    assert_misuse("another interpreter", |caller| caller.stack.release(temporary.unwrap()));
}

#[test]
fn only_a_function_that_needs_no_closure_is_a_builtin() {
    let is_builtin = |name: &str| {
        run(|caller| {
            caller.stack.push_global(name);
            caller.stack.builtin(1).is_some()
        })
    };
    assert_eq!(is_builtin("tostring"), Ok(true));
    for name in ["pcall", "xpcall", "pairs", "require", "string", "missing"] {
        assert_eq!(is_builtin(name), Ok(false), "{name}");
    }
}

#[test]
fn an_interpreter_survives_a_script_error_but_is_not_used_after_a_panic() {
    let mut interpreter = interpreter();
    let endless = Bytecode::compile(&Compiler::new(), "while true do end").unwrap();
    let stopped = run_in(&mut interpreter, |caller| {
        assert!(caller.load_chunk("endless", &endless));
        caller.call(0, 0);
    });
    assert!(stopped.unwrap_err().contains("ran for too long"));
    assert_eq!(run_in(&mut interpreter, |caller| caller.stack.top()), Ok(0));

    assert_panics("1 values are needed", || run_in(&mut interpreter, |caller| caller.stack.pop(1)));
    assert_panics("after a panic", || run_in(&mut interpreter, |_| ()));
}

#[test]
fn a_handle_comes_back_as_it_went() {
    let handles = [
        Handle::Agent(AgentId(0)),
        Handle::Agent(AgentId(u32::MAX)),
        Handle::Drive(AgentId(7), u32::MAX),
        Handle::Node(NodeId(-3, -4)),
    ];
    for handle in handles {
        let read = run(|caller| {
            caller.stack.push_handle(handle);
            caller.stack.handle_at(1)
        });
        assert_eq!(read, Ok(Some(handle)));
    }
}

/// The bounds of `Send` in this folder prove something only while a stack is neither `Send` nor `Sync`. If it became
/// either, two of these impls would apply, and the last line would not compile.
#[test]
fn a_stack_cannot_be_held_by_what_is_send() {
    trait Ambiguous<Which> {
        fn check() {}
    }
    impl<T> Ambiguous<()> for T {}
    impl<T: Send> Ambiguous<u8> for T {}
    impl<T: Sync> Ambiguous<u16> for T {}
    <super::positions::Stack as Ambiguous<_>>::check();
}
