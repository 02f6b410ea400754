// Inputs for the inline arithmetic, and digests of its results. Two headers agree if these do.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

class Digest {
 public:
  explicit Digest(const char* name) : name_(name) {}
  Digest(const Digest&) = delete;
  Digest& operator=(const Digest&) = delete;
  ~Digest() { std::printf("%s %016llx\n", name_, hash_); }

  template <typename Value>
  void add_bits(const Value& value) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&value);
    for (std::size_t index = 0; index < sizeof value; ++index)
      hash_ = (hash_ ^ bytes[index]) * 0x100000001b3;
  }

  // Which NaN arithmetic gives is up to the compiler.
  void add_number(double value) { add_bits(std::isnan(value) ? 0.5 : value); }

  template <typename Complex>
  void add_complex(Complex value) {
    add_number(value.x);
    add_number(value.y);
  }

 private:
  const char* name_;
  unsigned long long hash_ = 1;
};

// Every float on or beside a tie of either 16-bit format.
inline std::vector<float> floats_near_ties() {
  std::vector<float> all;
  for (std::uint32_t high = 0; high < 1U << 20U; ++high) {
    for (const std::uint32_t low : {0U, 1U, 0xfffU}) {
      const std::uint32_t bits = high << 12U | low;
      all.push_back(0);
      std::memcpy(&all.back(), &bits, sizeof bits);
    }
  }
  return all;
}

// A double that no float can hold, so that rounding it twice would show.
inline double just_above(float number) { return number * (1 + 1e-12); }

// Calls visit(a, b, c) with seeded complex numbers, of which some have a special part.
template <typename Complex, typename Visit>
void for_complex_triples(Visit visit) {
  const std::vector<double> special{0,    -0.0,   1,      1e-44,    1e-25, 1e25,
                                    3e38, -1e200, 1e-310, HUGE_VAL, NAN};
  std::mt19937 random(1);
  const auto part = [&] {
    return random() % 4 == 0 ? special[random() % special.size()]
                             : (static_cast<double>(random()) / 1e7) - 200;
  };
  std::vector<Complex> three(3);
  for (int round = 0; round < 100000; ++round) {
    for (Complex& number : three) {
      number.x = static_cast<decltype(+number.x)>(part());
      number.y = static_cast<decltype(+number.y)>(part());
    }
    visit(three[0], three[1], three[2]);
  }
}

// Prints the digest of one precision's complex functions. `f` is their suffix.
#define SHOW_COMPLEX(api, Complex, f)                                                          \
  do {                                                                                         \
    Digest digest(#Complex);                                                                   \
    for_complex_triples<Complex>([&](Complex a, Complex b, Complex c) {                        \
      for (const Complex result : {api##Cadd##f(a, b), api##Csub##f(a, b), api##Cmul##f(a, b), \
                                   api##Cdiv##f(a, b), api##Cfma##f(a, b, c), api##Conj##f(a), \
                                   make_##Complex(api##Cimag##f(a), api##Creal##f(b))})        \
        digest.add_complex(result);                                                            \
      digest.add_number(api##Cabs##f(a));                                                      \
    });                                                                                        \
  } while (false)

// The same for a 16-bit type, whose conversions have `word` in their names.
#define SHOW_HALF(Half, word)                                                                      \
  do {                                                                                             \
    Digest digest(#Half);                                                                          \
    for (const float number : floats_near_ties()) {                                                \
      for (const Half result : {Half(number), __float2##word(number), __float2##word##_rz(number), \
                                __float2##word##_ru(number), __float2##word##_rd(number)})         \
        digest.add_bits(result);                                                                   \
      digest.add_bits(__##word##2float(__float2##word##_rn(number)));                              \
    }                                                                                              \
    const Half##2 pair = __floats2##word##2_rn(1.5F, -2);                                          \
    digest.add_bits(pair);                                                                         \
    digest.add_bits(Half##2_raw(__float2##word##2_rn(__low2float(pair) * __high2float(pair))));    \
  } while (false)
