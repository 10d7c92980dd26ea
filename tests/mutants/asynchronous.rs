//! Mutants in async code, which must leave each future as `Send` as it was.

mod draining {
    use std::pin::pin;
    use std::rc::Rc;
    use std::task::{Context, Poll, Waker};

    pub trait Source {
        async fn next(&mut self) -> Option<u8>;

        async fn skip(&mut self, count: usize) -> bool {
            for _ in 0..count {
                if self.next().await.is_none() {
                    return false;
                }
            }
            true
        }
    }

    impl Source for Vec<u8> {
        async fn next(&mut self) -> Option<u8> {
            std::future::ready(self.pop()).await
        }
    }

    async fn note(log: &mut String, letter: char) -> Result<(), u8> {
        log.push(letter);
        if log.len() < 3 { Ok(()) } else { Err(3) }
    }

    async fn evens(limit: u8) -> impl Iterator<Item = u8> {
        (0..limit).step_by(2)
    }

    pub async fn drain(source: &mut Vec<u8>, log: &mut String) -> Result<u8, u8> {
        let local = Rc::new(1);
        drop(local);
        source.skip(1).await;
        note(log, 'a').await?;
        let first = async { Some(source.next().await? * 2) };
        let scale = async |value: u8| -value.cast_signed() + 20;
        let sum = first.await.unwrap_or(0) + evens(5).await.sum::<u8>();
        note(log, 'b').await?;
        Ok(scale(sum).await.cast_unsigned())
    }

    #[cfg(test)]
    fn now<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
        pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }

    #[test]
    fn drains() {
        let (mut source, mut log) = (vec![1, 3, 5], String::new());
        assert_eq!(now(drain(&mut source, &mut log)), Poll::Ready(Ok(8)));
        assert_eq!(log, "ab");
        assert_eq!(now(drain(&mut source, &mut log)), Poll::Ready(Err(3)));
    }
}
