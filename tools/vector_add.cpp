#include "vector_add.hpp"

#include <stdexcept>

namespace gpushim::tool {

VectorAdd::VectorAdd() : sum(count) {
  for (int index = 0; index < static_cast<int>(count); ++index) {
    a.push_back(index * index);
    b.push_back((3 * index) + 1);
  }
}

void VectorAdd::verify() const {
  for (unsigned index = 0; index < count; ++index) {
    if (sum[index] != a[index] + b[index]) {
      throw std::runtime_error("element " + std::to_string(index) + " of the sum is " +
                               std::to_string(sum[index]) + ", not " +
                               std::to_string(a[index] + b[index]));
    }
  }
}

void VectorAdd::verify_compiled(const std::string& code) {
  if (code.rfind("\177ELF", 0) != 0 || code.find(std::string("add\0", 4)) == std::string::npos) {
    throw std::runtime_error("the compiler's output is not an ELF file that holds the kernel");
  }
}

}  // namespace gpushim::tool
