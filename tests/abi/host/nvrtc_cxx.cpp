// Uses the C++ part of NVRTC's header. The output must be the same under NVIDIA's and under ours.
#define NVRTC_GET_TYPE_NAME 1
#include <nvrtc.h>

#include <cstdio>
#include <utility>

namespace {

template <typename T>
void show() {
  std::string name;
  const nvrtcResult status = nvrtcGetTypeName<T>(&name);
  std::printf("%d [%s]\n", status, name.c_str());
}

}  // namespace

int main() {
  show<int>();
  show<const float&>();
  show<std::pair<char, double*>>();
}
