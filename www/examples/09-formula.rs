//! Formula evaluator: A recursive parser, for when you want many mutants.

use std::iter::Peekable;
use std::str::Chars;

#[derive(Debug, PartialEq)]
enum Expr {
    Num(i64),
    Neg(Box<Expr>),
    Bin(Box<Expr>, char, Box<Expr>),
}

#[derive(Debug, PartialEq)]
enum Error {
    Unexpected(Option<char>),
    DivideByZero,
}

type Result<T> = std::result::Result<T, Error>;

struct Parser<'s> {
    chars: Peekable<Chars<'s>>,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<char> {
        while self.chars.next_if_eq(&' ').is_some() {}
        self.chars.peek().copied()
    }

    fn atom(&mut self) -> Result<Expr> {
        match self.peek() {
            Some('-') => {
                self.chars.next();
                Ok(Expr::Neg(Box::new(self.atom()?)))
            }
            Some('(') => {
                self.chars.next();
                let inner = self.expr(1)?;
                match self.chars.next() {
                    Some(')') => Ok(inner),
                    other => Err(Error::Unexpected(other)),
                }
            }
            Some('0'..='9') => {
                let mut n = 0;
                while let Some(d) = self.chars.peek().and_then(|c| c.to_digit(10)) {
                    n = n * 10 + i64::from(d);
                    self.chars.next();
                }
                Ok(Expr::Num(n))
            }
            other => Err(Error::Unexpected(other)),
        }
    }

    fn expr(&mut self, min: u8) -> Result<Expr> {
        let mut left = self.atom()?;
        while let Some(op @ ('+' | '-' | '*' | '/')) = self.peek() {
            let power = if matches!(op, '*' | '/') { 2 } else { 1 };
            if power < min {
                break;
            }
            self.chars.next();
            left = Expr::Bin(Box::new(left), op, Box::new(self.expr(power + 1)?));
        }
        Ok(left)
    }
}

fn eval(e: &Expr) -> Result<i64> {
    Ok(match e {
        Expr::Num(n) => *n,
        Expr::Neg(inner) => -eval(inner)?,
        Expr::Bin(l, op, r) => {
            let (l, r) = (eval(l)?, eval(r)?);
            match op {
                '+' => l + r,
                '-' => l - r,
                '*' => l * r,
                '/' => l.checked_div(r).ok_or(Error::DivideByZero)?,
                _ => unreachable!("parser produced {op:?}"),
            }
        }
    })
}

fn run(src: &str) -> Result<i64> {
    eval(&Parser { chars: src.chars().peekable() }.expr(1)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn precedence() -> Result<()> {
        assert_eq!(run("2 + 3 * 14")?, 44);
        assert_eq!(run("-(2 + 2) * 2")?, -8);
        Ok(())
    }

    #[test]
    fn bad_input() {
        assert_eq!(run("1 / 0"), Err(Error::DivideByZero));
        assert_eq!(run("(1 + 2").unwrap_err(), Error::Unexpected(None));
    }
}
