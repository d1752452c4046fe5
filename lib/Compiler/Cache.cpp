// Compiled programs, kept by content.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An entry is a checksum of the rest, the size of the object file, the object
// file and the deferred bitcode. It appears by renaming, so it is never seen in
// part.

#include "Cache.h"

#include "MatDialect/Target/Resources.h"
#include "MatDialect/Target/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using namespace llvm;
using namespace mat;
using namespace mat::driver;

static constexpr size_t hashSize = 40;
static constexpr uint64_t maxBytes = 256 << 20;

static std::string hash(StringRef content) {
  return toHex(BLAKE3::hash<hashSize / 2>(arrayRefFromStringRef(content)));
}

/// What is read from the cache is run, so nobody else may be able to write it.
static bool makePrivate(StringRef folder) {
  sys::fs::file_status status;
  return !sys::fs::create_directories(folder, /*IgnoreExisting=*/true,
                                      sys::fs::owner_all) &&
         !sys::fs::status(folder, status) && status.getUser() == geteuid() &&
         !(status.permissions() &
           (sys::fs::group_write | sys::fs::others_write));
}

CacheEntry::CacheEntry(mlir::ModuleOp imported, const Options &options) {
  SmallString<128> place;
  sys::fs::file_status compiler;
  if (!sys::path::cache_directory(place) ||
      sys::fs::status(getCompilerPath(), compiler))
    return;
  sys::path::append(place, "matdialect", "programs");
  if (!makePrivate(place))
    return;

  std::string key;
  raw_string_ostream os(key);
  os << compiler.getSize() << ' '
     << compiler.getLastModificationTime().time_since_epoch().count() << ' '
     << native::describeHost() << ' ' << options.optimizes
     << options.optimizesMachineCode << options.printsStatistics
     << options.versionLimit << ' ' << int(options.mergeHeuristic) << ' '
     << options.mergeSeed << '\n';
  imported.print(os,
                 mlir::OpPrintingFlags().enableDebugInfo().assumeVerified());
  // Pruning takes only files with this prefix.
  sys::path::append(place, "llvmcache-" + hash(key));
  path = place.str();
}

std::optional<native::Image> CacheEntry::read() const {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
      /*IsVolatile=*/true);
  StringRef content = file ? (*file)->getBuffer() : "";
  if (content.size() < hashSize + sizeof(uint64_t) ||
      content.take_front(hashSize) != hash(content.drop_front(hashSize)))
    return std::nullopt;
  uint64_t size = support::endian::read64le(content.data() + hashSize);
  content = content.drop_front(hashSize + sizeof(uint64_t));
  return native::Image{content.take_front(size).str(),
                       content.substr(size).str()};
}

void CacheEntry::write(const native::Image &image) const {
  if (path.empty())
    return;
  std::string content(sizeof(uint64_t), 0);
  support::endian::write64le(content.data(), image.object.size());
  content += image.object + image.deferred;
  consumeError(writeFile(path, hash(content) + content));
  CachePruningPolicy policy;
  policy.MaxSizeBytes = maxBytes;
  policy.Interval = std::chrono::minutes(1);
  pruneCache(sys::path::parent_path(path), policy);
}
