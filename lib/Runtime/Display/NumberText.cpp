// Single numbers as text.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Convert.h"
#include "MatDialect/Runtime/Format.h"

#include <charconv>

using namespace mat::runtime;

std::string mat::runtime::formatReal(double number, char style, int precision) {
  if (!std::isfinite(number))
    return std::isnan(number) ? "NaN" : number < 0 ? "-Inf" : "Inf";
#ifdef __wasm__
  // The tables of to_chars would add 110 KB to every module that prints.
  const char format[] = {'%', '.', '*', style, 0};
  std::string text(47, '\0');
  for (size_t room = 0; text.size() > room;) {
    room = text.size();
    text.resize(snprintf(text.data(), room + 1, format, precision, number));
  }
  return text;
#else
  std::chars_format format = style == 'f'   ? std::chars_format::fixed
                             : style == 'e' ? std::chars_format::scientific
                                            : std::chars_format::general;
  char usual[48];
  auto written =
      std::to_chars(usual, std::end(usual), number, format, precision);
  if (written.ec == std::errc())
    return {usual, written.ptr};
  constexpr int longestWholePart = 320;
  std::string text(size_t(longestWholePart + precision), '\0');
  written = std::to_chars(text.data(), text.data() + text.size(), number,
                          format, precision);
  text.resize(written.ptr - text.data());
  return text;
#endif
}

std::string mat::runtime::formatInteger(const Value &value, int64_t position) {
  if (value.is(Class::UInt64))
    return std::to_string(value.data<uint64_t>()[position]);
  if (value.is(Class::Int64))
    return std::to_string(value.data<int64_t>()[position]);
  return std::to_string(int64_t(elementAsDouble(value, position)));
}

Magnitudes mat::runtime::measureElements(const Value &value) {
  Magnitudes found;
  for (int64_t i = 0; i < value.numel(); ++i) {
    std::complex<double> element = elementAsComplex(value, i);
    for (double part : {element.real(), element.imag()}) {
      if (!std::isfinite(part)) {
        found.allFinite = false;
        continue;
      }
      found.largest = std::max(found.largest, std::abs(part));
      found.allWhole &= part == std::trunc(part);
    }
  }
  return found;
}
