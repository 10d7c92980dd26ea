//! The imports and exports of an instance. wasmi copies wasmtime's interface, so one text serves both.

/// Makes the modules of the crate `$runtime` ours. `$instantiate` is the method of its linker, and `$trap` what
/// an import fails with. The caller supplies `limits` for a store, and `exit`, which sorts the errors of a run.
macro_rules! embed {
    ($runtime:ident, $instantiate:ident, $trap:expr) => {
        const _: () = {
            use mutarium_abi::module as abi;
            use $crate::transcript::Transcript;
            use $runtime::{Caller, Global, Linker, Memory, Module, Store, StoreLimits, TypedFunc};

            struct Instance {
                store: Store<State>,
                memory: Memory,
                reset: TypedFunc<(), ()>,
                store_counters: Option<TypedFunc<(), ()>>,
                arm: TypedFunc<(i32, i64), ()>,
                run: TypedFunc<u32, ()>,
                fuel: Global,
                stack: Global,
                stack_pointer: Global,
            }

            struct State {
                memory: Option<Memory>,
                transcript: Transcript,
                limits: StoreLimits,
            }

            impl From<Error> for HostError {
                fn from(error: Error) -> Self {
                    Self(format!("{error:#}"))
                }
            }

            impl super::Instantiate for Module {
                fn instantiate(&self) -> Result<super::Instance, HostError> {
                    let mut linker = Linker::new(self.engine());
                    linker.func_wrap(abi::IMPORT_MODULE, abi::PRINT_IMPORT, print).map_err(HostError::new)?;
                    linker.func_wrap(abi::IMPORT_MODULE, abi::PANIC_IMPORT, panic).map_err(HostError::new)?;
                    linker.func_wrap(abi::IMPORT_MODULE, abi::ASK_IMPORT, ask).map_err(HostError::new)?;
                    let state = State { memory: None, transcript: Transcript::default(), limits: limits() };
                    let mut store = Store::new(self.engine(), state);
                    store.limiter(|state| &mut state.limits);
                    let instance = linker.$instantiate(&mut store, self)?;
                    let memory = instance.get_memory(&mut store, abi::MEMORY_EXPORT);
                    store.data_mut().memory = memory;
                    let mut global =
                        |name| instance.get_global(&mut store, name).ok_or_else(|| HostError::missing(name));
                    Ok(Box::new(Instance {
                        memory: memory.ok_or_else(|| HostError::missing(abi::MEMORY_EXPORT))?,
                        fuel: global(abi::FUEL_EXPORT)?,
                        stack: global(abi::STACK_EXPORT)?,
                        stack_pointer: global(abi::STACK_POINTER_EXPORT)?,
                        reset: instance.get_typed_func(&mut store, abi::RESET_EXPORT)?,
                        store_counters: instance.get_typed_func(&mut store, abi::STORE_COUNTERS_EXPORT).ok(),
                        arm: instance.get_typed_func(&mut store, abi::ARM_EXPORT)?,
                        run: instance.get_typed_func(&mut store, abi::RUN_EXPORT)?,
                        store,
                    }))
                }
            }

            /// The transcript, and a function that copies from `address`. Text outside the memory reads as zeros.
            fn listen<'a>(
                caller: &'a mut Caller<State>,
                address: u32,
            ) -> (&'a mut Transcript, impl FnOnce(&mut [u8])) {
                let memory = caller.data().memory.expect("a module has no start function");
                let (bytes, state) = memory.data_and_store_mut(caller);
                let copy = move |target: &mut [u8]| {
                    let rest = bytes.get(address as usize..).unwrap_or_default();
                    if let Some(source) = rest.get(..target.len()) {
                        target.copy_from_slice(source);
                    }
                };
                (&mut state.transcript, copy)
            }

            fn print(mut caller: Caller<State>, address: u32, length: u32) -> Result<(), Error> {
                let (transcript, copy) = listen(&mut caller, address);
                if transcript.print(length, copy) { Ok(()) } else { Err($trap.into()) }
            }

            fn ask(mut caller: Caller<State>, address: u32, length: u32) -> Result<(), Error> {
                let (transcript, copy) = listen(&mut caller, address);
                let reply = transcript.ask(length, copy);
                let memory = caller.data().memory.expect("a module has no start function");
                memory.write(&mut caller, address as usize, &reply).map_err(|_| $trap.into())
            }

            fn panic(
                mut caller: Caller<State>,
                ending: i32,
                address: u32,
                length: u32,
                source_offset: u32,
            ) -> Result<(), Error> {
                let (transcript, copy) = listen(&mut caller, address);
                transcript.panic(ending, length, source_offset, copy);
                // The module would trap next. Unwinding from here spares the signal that a trap can take.
                Err($trap.into())
            }

            impl super::Exports for Instance {
                fn reset(&mut self) -> Result<(), HostError> {
                    Ok(self.reset.call(&mut self.store, ())?)
                }

                fn store_counters(&mut self) -> Result<(), HostError> {
                    Ok(self
                        .store_counters
                        .as_ref()
                        .map_or(Ok(()), |store| store.call(&mut self.store, ()))?)
                }

                fn arm(&mut self, mutant: i32, fuel: i64) -> Result<(), HostError> {
                    Ok(self.arm.call(&mut self.store, (mutant, fuel))?)
                }

                fn run(&mut self, entry: u32, transcript: Transcript) -> (Exit, Transcript) {
                    self.store.data_mut().transcript = transcript;
                    let result = self.run.call(&mut self.store, entry);
                    let transcript = std::mem::take(&mut self.store.data_mut().transcript);
                    (result.as_ref().map_or_else(exit, |()| Exit::Returned), transcript)
                }

                fn fuel(&mut self) -> i64 {
                    self.fuel.get(&mut self.store).i64().unwrap_or_default()
                }

                fn stack(&mut self) -> i64 {
                    self.stack.get(&mut self.store).i64().unwrap_or_default()
                }

                fn stack_pointer(&mut self) -> i32 {
                    self.stack_pointer.get(&mut self.store).i32().unwrap_or_default()
                }

                fn memory_bytes(&mut self) -> usize {
                    self.memory.data_size(&self.store)
                }

                fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), HostError> {
                    self.memory.read(&self.store, address as usize, bytes).map_err(HostError::new)
                }

                fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), HostError> {
                    self.memory.write(&mut self.store, address as usize, bytes).map_err(HostError::new)
                }
            }
        };
    };
}

pub(super) use embed;
