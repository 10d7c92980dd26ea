//! What a test or `main` may return.

use crate::convert::Infallible;
use crate::fmt::{self, Debug};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ExitCode(pub(crate) u8);

impl ExitCode {
    pub const SUCCESS: ExitCode = ExitCode(0);
    pub const FAILURE: ExitCode = ExitCode(1);
}

impl Debug for ExitCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { write!(f, "ExitCode(unix_exit_status({}))", self.0) }
}

impl From<u8> for ExitCode {
    fn from(code: u8) -> Self { ExitCode(code) }
}

pub trait Termination {
    fn report(self) -> ExitCode;

    /// Reports as the last act of a test.
    #[internal]
    fn finish_test(self) where Self: Sized {
        if self.report().0 != 0 {
            crate::intrinsics::test_returned_error("the test returned a termination value with a non-zero status code")
        }
    }
}

impl Termination for () {
    fn report(self) -> ExitCode { ExitCode(0) }
    fn finish_test(self) {}
}

impl Termination for ! {
    fn report(self) -> ExitCode { self }
}

impl Termination for Infallible {
    fn report(self) -> ExitCode { match self {} }
}

impl Termination for ExitCode {
    fn report(self) -> ExitCode { self }
}

impl<T: Termination, E: Debug> Termination for Result<T, E> {
    fn report(self) -> ExitCode {
        match self {
            Ok(value) => value.report(),
            Err(error) => {
                eprintln!("Error: {error:?}");
                ExitCode(1)
            }
        }
    }

    fn finish_test(self) {
        match self {
            Ok(value) => value.finish_test(),
            Err(error) => crate::rt::test_returned_error(&error),
        }
    }
}
