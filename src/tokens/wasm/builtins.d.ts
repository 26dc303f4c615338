// This folder is AssemblyScript, which the build compiles to WebAssembly. These are the built-ins that it uses, for tsc.
type u8 = number;
type u16 = number;
type i32 = number;
type i64 = number;
type bool = boolean;

declare function load<T>(address: i32, offset?: i32, alignment?: i32): T;
declare function store<T>(address: i32, value: T, offset?: i32, alignment?: i32): void;
declare const i32: (value: number) => i32;
declare const i64: (value: number) => i64;

/** In pages of 64 KiB. `grow` gives -1 when there is no more. */
declare const memory: { size(): i32; grow(pages: i32): i32 };
