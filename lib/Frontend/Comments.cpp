// The comments of an imported program.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Frontend/Comments.h"

#include "MatDialect/IR/SourceAttributes.h"
#include "MatDialect/Syntax/Parser.h"

#include "llvm/Support/MemoryBuffer.h"

#include <map>

using namespace mlir;
using namespace mat;

/// The comments of `function`, from the end of the one before it.
static ArrayAttr describe(Builder builder, const syntax::File &file,
                          const syntax::Function &function, uint32_t first) {
  std::multimap<uint32_t, Attribute> lines;
  uint32_t last = function.endLoc.line;
  for (const syntax::Comment &comment : file.comments)
    if (uint32_t line = comment.loc.line; line >= first && line <= last) {
      // Code before a comment ends the help text, as a blank line does.
      if (line > function.loc.line &&
          !StringRef(file.source.getLine(line)).ltrim().starts_with("%"))
        lines.emplace(line, builder.getI64ArrayAttr(line));
      lines.emplace(
          line, builder.getArrayAttr({builder.getI64IntegerAttr(line),
                                      builder.getStringAttr(comment.text)}));
    }
  for (uint32_t line = function.loc.line + 1; line < last; ++line)
    if (StringRef(file.source.getLine(line)).trim().empty() &&
        !lines.contains(line))
      lines.emplace(line, builder.getI64ArrayAttr(line));
  return builder.getArrayAttr(llvm::to_vector(llvm::make_second_range(lines)));
}

void mat::attachComments(ModuleOp module, StringRef encoding) {
  llvm::StringMap<std::unique_ptr<syntax::File>> files;
  for (func::FuncOp op : module.getOps<func::FuncOp>()) {
    auto place = dyn_cast<FileLineColLoc>(op.getLoc());
    if (!place || !place.getFilename().getValue().ends_with(".m"))
      continue;
    auto [entry, isNew] = files.try_emplace(place.getFilename());
    if (isNew)
      if (auto buffer = llvm::MemoryBuffer::getFile(entry->first()))
        entry->second =
            syntax::parse(entry->first().str(), (*buffer)->getBuffer(),
                          {encoding.str(), nullptr});
    if (!entry->second || !entry->second->main)
      continue;
    const syntax::File &file = *entry->second;
    uint32_t first = 1;
    for (const syntax::Function *function :
         llvm::concat<syntax::Function *const>(ArrayRef(file.main),
                                               file.localFunctions)) {
      if (function->loc.line == place.getLine() &&
          function->loc.column == place.getColumn())
        op->setAttr(commentsAttribute,
                    describe(Builder(op), file, *function, first));
      first = function->endLoc.line + 1;
    }
  }
}
