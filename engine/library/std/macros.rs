//! The macros at the root of `std`.

#[macro_export] #[builtin] macro_rules! assert {}
#[macro_export] #[builtin] macro_rules! assert_eq {}
#[macro_export] #[builtin] macro_rules! assert_ne {}
#[macro_export] #[builtin] macro_rules! cfg {}
#[macro_export] #[builtin] macro_rules! cfg_select {}
#[macro_export] #[builtin] macro_rules! column {}
#[macro_export] #[builtin] macro_rules! compile_error {}
#[macro_export] #[builtin] macro_rules! concat {}
#[macro_export] #[builtin] macro_rules! env {}
#[macro_export] #[builtin] macro_rules! file {}
#[macro_export] #[builtin] macro_rules! format_args {}
#[macro_export] #[builtin] macro_rules! include {}
#[macro_export] #[builtin] macro_rules! include_bytes {}
#[macro_export] #[builtin] macro_rules! include_str {}
#[macro_export] #[builtin] macro_rules! line {}
#[macro_export] #[builtin] macro_rules! module_path {}
#[macro_export] #[builtin] macro_rules! option_env {}
#[macro_export] #[builtin] macro_rules! stringify {}

#[macro_export]
macro_rules! panic {
    // The compiler adds the first word in code of the older editions, where a lone argument is no format string.
    (__before_2021 $message:literal $(,)?) => { $crate::intrinsics::panic($crate::concat!($message)) };
    (__before_2021 $payload:expr $(,)?) => { $crate::panic::panic_any($payload) };
    (__before_2021 $($format:tt)*) => { $crate::panic!($($format)*) };
    () => { $crate::intrinsics::panic("explicit panic") };
    ("{}", $message:expr $(,)?) => { $crate::rt::panic_display(&$message) };
    ($($format:tt)+) => { $crate::rt::panic($crate::format_args!($($format)+)) };
}

#[macro_export]
macro_rules! todo {
    () => { $crate::intrinsics::panic("not yet implemented") };
    ($($format:tt)+) => { $crate::rt::panic_after("not yet implemented: ", $crate::format_args!($($format)+)) };
}

#[macro_export]
macro_rules! unimplemented {
    () => { $crate::intrinsics::panic("not implemented") };
    ($($format:tt)+) => { $crate::rt::panic_after("not implemented: ", $crate::format_args!($($format)+)) };
}

#[macro_export]
macro_rules! unreachable {
    (__before_2021 $message:expr $(,)?) => { $crate::unreachable!("{}", $message) };
    (__before_2021 $($format:tt)*) => { $crate::unreachable!($($format)*) };
    () => { $crate::intrinsics::panic("internal error: entered unreachable code") };
    ($($format:tt)+) => {
        $crate::rt::panic_after("internal error: entered unreachable code: ", $crate::format_args!($($format)+))
    };
}

#[macro_export]
macro_rules! debug_assert {
    ($($arguments:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert!($($arguments)*); } };
}

#[macro_export]
macro_rules! debug_assert_eq {
    ($($arguments:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert_eq!($($arguments)*); } };
}

#[macro_export]
macro_rules! debug_assert_ne {
    ($($arguments:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert_ne!($($arguments)*); } };
}

#[macro_export]
macro_rules! print {
    ($($format:tt)*) => {{ $crate::rt::print($crate::format_args!($($format)*)); }};
}

#[macro_export]
macro_rules! println {
    () => { $crate::intrinsics::print("\n") };
    ($($format:tt)*) => {{ $crate::rt::print_line($crate::format_args!($($format)*)); }};
}

#[macro_export]
macro_rules! eprint {
    ($($format:tt)*) => {{ $crate::rt::print_error($crate::format_args!($($format)*)); }};
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($format:tt)*) => {{ $crate::rt::print_error($crate::rt::line($crate::format_args!($($format)*))); }};
}

#[macro_export]
macro_rules! dbg {
    () => { $crate::eprintln!("[{}:{}:{}]", $crate::file!(), $crate::line!(), $crate::column!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                $crate::eprintln!(
                    "[{}:{}:{}] {} = {:#?}",
                    $crate::file!(), $crate::line!(), $crate::column!(), $crate::stringify!($value), &value,
                );
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}

#[macro_export]
macro_rules! format {
    ($($format:tt)*) => {{
        let text = $crate::fmt::format($crate::format_args!($($format)*));
        text
    }};
}

#[macro_export]
macro_rules! write {
    ($target:expr, $($format:tt)*) => { $target.write_fmt($crate::format_args!($($format)*)) };
}

#[macro_export]
macro_rules! writeln {
    ($target:expr $(,)?) => { $target.write_fmt($crate::format_args!("\n")) };
    ($target:expr, $($format:tt)*) => { $target.write_fmt($crate::rt::line($crate::format_args!($($format)*))) };
}

#[macro_export]
macro_rules! vec {
    () => { $crate::vec::Vec::new() };
    ($element:expr; $count:expr) => { $crate::vec::from_elem($element, $count) };
    ($($element:expr),+ $(,)?) => { $crate::vec::from_array([$($element),+]) };
}

#[macro_export]
macro_rules! matches {
    ($value:expr, $pattern:pat $(if $guard:expr)? $(,)?) => {
        match $value {
            $pattern $(if $guard)? => true,
            _ => false,
        }
    };
}

#[macro_export]
macro_rules! r#try {
    ($result:expr $(,)?) => {
        match $result {
            $crate::result::Result::Ok(value) => value,
            $crate::result::Result::Err(error) => {
                return $crate::result::Result::Err($crate::convert::From::from(error));
            }
        }
    };
}

#[macro_export]
macro_rules! thread_local {
    () => {};
    ($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = const $value:block $(; $($rest:tt)*)?) => {
        $crate::thread_local!($(#[$attribute])* $visibility static $name: $type = $value $(; $($rest)*)?);
    };
    ($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $value:expr $(; $($rest:tt)*)?) => {
        $(#[$attribute])*
        $visibility static $name: $crate::thread::LocalKey<$type> = $crate::thread::local_key::<$type>(|| $value);
        $($crate::thread_local!($($rest)*);)?
    };
}
