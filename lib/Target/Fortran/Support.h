// The support module, which holds only what a program uses.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TARGET_FORTRAN_SUPPORT_H
#define MATDIALECT_LIB_TARGET_FORTRAN_SUPPORT_H

#include "Operations.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

#include <set>

namespace mat::fortran {

/// Reads the templates in lib/matdialect/fortran, whose format the first of
/// them explains.
class Support {
public:
  static llvm::Expected<Support> load(Mode mode);

  /// Asks for the generic `name` on arguments of this kind and rank.
  llvm::StringRef use(llvm::StringRef name, Kind kind, unsigned rank = 0);
  /// All that the module could make public.
  std::vector<llvm::StringRef> getNames() const;
  /// Those of them that `code` mentions, which the module will then hold.
  std::vector<std::string> require(llvm::StringRef code);
  std::string print(llvm::StringRef moduleName, llvm::StringRef banner);
  bool usesBlas() const {
    return needed.contains("dgemm") || needed.contains("dgemv") ||
           needed.contains("dgesv");
  }

private:
  struct Section {
    std::string name, text;
    bool isDeclaration, isGeneric;
  };

  std::string expand(llvm::StringRef text, Kind kind, unsigned rank);
  void need(llvm::StringRef name);

  Mode mode;
  std::vector<Section> sections;
  llvm::StringSet<> needed;
  std::map<std::string, std::set<std::pair<Kind, unsigned>>> instances;
};

} // namespace mat::fortran

#endif // MATDIALECT_LIB_TARGET_FORTRAN_SUPPORT_H
