# A static library links only with a toolchain that is as new as its own, so these are old.
c_compiler_version: ["12"]
cxx_compiler_version: ["12"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
