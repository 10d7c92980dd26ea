async fn label((name, _): (String, u8), count: impl Future<Output = usize>) -> usize {
    count.await + name.len()
}

fn adder(step: u8) -> impl AsyncFn(u8) -> u8 {
    async move |start| start + step
}
