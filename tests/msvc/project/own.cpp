// Calls the library of shapes.h through its binding.
#include <gpushim/shapes.hpp>

#include <cstdio>

int main() {
  std::printf("%d %d\n", square(3).height, gpushim::shapes::square(4).height);
  std::printf("%d\n", pick(mask_all)(21));
  std::printf("%d\n", gpushim::shapes::total(5, 1.5, 2.5, 3.0, 4.0, 5.0));
  std::printf("%s %s\n", gpushim::shapes::name(mask_all), gpushim::shapes::name(limit_lowest));
}
