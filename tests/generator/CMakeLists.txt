gpushim_add_tests(generator_tests
  SOURCES cases_test.cpp output_test.cpp refusal_test.cpp tiny_api.cpp
  LINK probe_support NEEDS gpushim-gen)
