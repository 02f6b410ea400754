# Reads the tables of pins, scripts/sdks.txt and scripts/bindings.txt.

# Sets `result` to the table's rows, without comments and blank lines. A missing table has no rows.
function(gpushim_read_rows result table)
  set(file "${PROJECT_SOURCE_DIR}/scripts/${table}")
  set(rows "")
  if(EXISTS "${file}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(STRINGS "${file}" rows ENCODING UTF-8 REGEX "^[ \t]*[^# \t]")
  endif()
  set(${result} "${rows}" PARENT_SCOPE)
endfunction()

# Sets `result` to the word at `index` of each row that has one. The first word's index is 0.
function(gpushim_read_column result table index)
  gpushim_read_rows(rows ${table})
  set(column "")
  foreach(row IN LISTS rows)
    string(REGEX MATCHALL "[^ \t]+" words "${row}")
    list(LENGTH words count)
    if(index LESS count)
      list(GET words ${index} word)
      list(APPEND column ${word})
    endif()
  endforeach()
  set(${result} "${column}" PARENT_SCOPE)
endfunction()
