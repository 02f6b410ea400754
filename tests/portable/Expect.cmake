# Runs COMMAND, which must exit with STATUS and print something that PATTERN matches.
# CTest by itself checks only one of the two.
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT status STREQUAL STATUS OR NOT output MATCHES "${PATTERN}")
  message(FATAL_ERROR "Wanted the status ${STATUS} and '${PATTERN}', but got ${status} and:\n${output}")
endif()
