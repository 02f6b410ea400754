# The tests' cross build for Windows includes this. It has the gpushim command and the drop-in SDK too,
# which share its bindings. Their speed does not matter, so they are compiled as cheaply as can be.
target_compile_options(gpushim_tool_options INTERFACE -O0)
target_compile_options(gpushim_tool_os PUBLIC -O0)
