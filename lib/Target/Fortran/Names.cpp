// Fortran names for MATLAB's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Names.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mat::fortran;

/// The intrinsic procedures of Fortran 2018, with their specific names.
static constexpr StringLiteral intrinsics =
    " abs achar acos acosh adjustl adjustr aimag aint all allocated alog alog10"
    " amax0 amax1 amin0 amin1 amod anint any asin asinh associated atan atan2"
    " atanh bessel_j0 bessel_j1 bessel_jn bessel_y0 bessel_y1 bessel_yn bge bgt"
    " bit_size ble blt btest cabs ccos ceiling cexp char clog cmplx co_max"
    " co_min co_sum command_argument_count conjg cos cosh coshape count"
    " cpu_time cshift csin csqrt dabs dacos dasin datan datan2 date_and_time"
    " dble dcos dcosh ddim dexp digits dim dint dlog dlog10 dmax1 dmin1 dmod"
    " dnint dot_product dprod dshiftl dshiftr dsign dsin dsinh dsqrt dtan dtanh"
    " eoshift epsilon erf erfc erfc_scaled execute_command_line exp exponent"
    " extends_type_of findloc float floor fraction gamma get_command"
    " get_command_argument get_environment_variable huge hypot iabs iachar iall"
    " iand iany ibclr ibits ibset ichar idim idint idnint ieor ifix image_index"
    " index int ior iparity is_contiguous is_iostat_end is_iostat_eor ishft"
    " ishftc isign kind lbound lcobound leadz len len_trim lge lgt lle llt log"
    " log10 log_gamma logical maskl maskr matmul max max0 max1 maxexponent"
    " maxloc maxval merge merge_bits min min0 min1 minexponent minloc minval"
    " mod modulo move_alloc mvbits nearest new_line nint norm2 not null"
    " num_images out_of_range pack parity popcnt poppar precision present"
    " product radix random_init random_number random_seed range rank real"
    " reduce repeat reshape rrspacing same_type_as scale scan"
    " selected_char_kind selected_int_kind selected_real_kind set_exponent"
    " shape shifta shiftl shiftr sign sin sinh size sngl spacing spread sqrt"
    " storage_size sum system_clock tan tanh this_image tiny trailz transfer"
    " transpose trim ubound ucobound unpack verify"
    // gfortran also cannot parse a procedure of this name.
    " end ";

static bool isNameCharacter(char c) { return isAlnum(c) || c == '_'; }

bool Names::isReserved(StringRef lower) const {
  return reserved.contains(lower) ||
         (outer ? outer->isReserved(lower)
                : intrinsics.contains((" " + lower + " ").str()));
}

bool Names::isTaken(StringRef lower) const {
  return taken.contains(lower) || (outer && outer->isTaken(lower));
}

std::string Names::claim(StringRef wanted) {
  // Of the 63 characters that Fortran allows, some are kept for suffixes.
  constexpr size_t maxLength = 54;
  std::string stem = wanted.empty() || !isAlpha(wanted[0]) ? "x" : "";
  for (char c : wanted.take_front(maxLength))
    stem += isNameCharacter(c) ? c : '_';
  std::string name = isReserved(StringRef(stem).lower()) ? stem + '_' : stem;
  for (unsigned count = 2;
       isTaken(StringRef(name).lower()) || isReserved(StringRef(name).lower());
       ++count)
    name = stem + '_' + std::to_string(count);
  taken.insert(StringRef(name).lower());
  return name;
}

void mat::fortran::collectNames(StringRef code, StringSet<> &names) {
  while (!code.empty()) {
    StringRef word = code.take_while(isNameCharacter);
    if (word.empty()) {
      char c = code.front();
      code = code.drop_front();
      if (c == '!' || c == '\'')
        code = code.split(c == '!' ? '\n' : c).second;
      // The kind of `.true._lk`.
      if (c == '.')
        code.consume_front("_");
      continue;
    }
    // The kind of `1_ik`, or of `1.0e-9_dp`.
    names.insert((isAlpha(word[0]) ? word : word.rsplit('_').second).lower());
    code = code.drop_front(word.size());
  }
}
