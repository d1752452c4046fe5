// Finding the file behind a name.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Syntax/SearchPath.h"
#include "MatDialect/Support/RealPath.h"

#include "Stdlib.h"

#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <set>

using namespace mat::syntax;

/// The embedded files appear below this folder, with their families merged.
constexpr std::string_view libraryRoot = "<stdlib>";

static std::string getParentFolder(const std::string &path) {
  size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, slash ? slash : 1);
}

static std::string getLastComponent(const std::string &path) {
  return path.substr(path.rfind('/') + 1);
}

static std::optional<std::string> readFile(const std::string &path) {
  std::FILE *stream = std::fopen(path.c_str(), "rb");
  if (!stream)
    return std::nullopt;
  std::string bytes;
  char buffer[4096];
  // The parser refuses what is longer.
  while (bytes.size() <= maxSourceBytes && !std::feof(stream) &&
         !std::ferror(stream))
    bytes.append(buffer, std::fread(buffer, 1, sizeof(buffer), stream));
  bool failed = std::ferror(stream);
  std::fclose(stream);
  return failed ? std::nullopt : std::optional(std::move(bytes));
}

std::string mat::syntax::getAbsolutePath(const std::string &path) {
  return getRealPath(path);
}

struct SearchPath::Impl {
  using Listing = std::set<std::string>;

  void indexLibrary();
  const Listing &list(const std::string &folder);
  /// The user's folders in order of precedence, then the library.
  std::vector<std::string> getRoots() const;
  const File *load(const std::string &folder, const std::string &name,
                   const std::string &shownPath);
  /// Null if there is no such file, or if the program has changed it.
  const File *loadProvided(const std::string &folder, const std::string &path);
  std::string resolveFolder(const std::string &folder) const;
  const File *loadIfListed(const std::string &folder, const std::string &name);
  /// Descends into the packages of `name`, leaving its last part. Returns false
  /// if they are not under `folder`.
  bool enterPackages(std::string &folder, std::string &name);
  const File *findUnder(std::string folder, std::string name);

  std::string programFolder;
  std::string currentFolder = getAbsolutePath(".");
  std::vector<std::string> folders;
  std::string encoding;
  std::unordered_map<std::string, Listing> listings;
  std::unordered_map<std::string, const char *> libraryTexts;

  struct Entry {
    const File *file = nullptr;
    std::string bytes;
    /// The file may have changed since it was read.
    bool isStale = true;
  };
  std::unordered_map<std::string, Entry> entries;
  std::vector<std::unique_ptr<File>> files;

  struct Provided {
    std::string shownPath, text;
    /// What was really at its path when the program started.
    std::optional<std::string> original;
    const File *file = nullptr;
  };
  std::unordered_map<std::string, Provided> provided;
  /// What the folders above the provided files hold, where the disk lacks it.
  std::unordered_map<std::string, Listing> providedListings;
};

void SearchPath::Impl::indexLibrary() {
  for (const EmbeddedFile &file : getEmbeddedFiles()) {
    std::string_view relative = file.path;
    std::string path =
        std::string(libraryRoot).append(relative.substr(relative.find('/')));
    libraryTexts[path] = file.text;
    for (; path != libraryRoot; path = getParentFolder(path))
      listings[getParentFolder(path)].insert(getLastComponent(path));
  }
}

const SearchPath::Impl::Listing &
SearchPath::Impl::list(const std::string &folder) {
  if (folder.starts_with(libraryRoot)) {
    if (libraryTexts.empty())
      indexLibrary();
    return listings[folder];
  }
  auto [entry, isNew] = listings.try_emplace(folder);
  if (DIR *directory = isNew ? opendir(folder.c_str()) : nullptr) {
    while (const dirent *child = readdir(directory))
      entry->second.insert(child->d_name);
    closedir(directory);
  }
  if (auto extra = providedListings.find(folder);
      isNew && extra != providedListings.end())
    entry->second.insert(extra->second.begin(), extra->second.end());
  return entry->second;
}

std::vector<std::string> SearchPath::Impl::getRoots() const {
  std::vector<std::string> roots{programFolder, currentFolder};
  roots.insert(roots.end(), folders.begin(), folders.end());
  roots.emplace_back(libraryRoot);
  return roots;
}

std::string SearchPath::Impl::resolveFolder(const std::string &folder) const {
  return providedListings.contains(folder) ? folder : getAbsolutePath(folder);
}

const File *SearchPath::Impl::loadProvided(const std::string &folder,
                                           const std::string &path) {
  auto found = provided.find(path);
  if (found == provided.end() || readFile(path) != found->second.original)
    return nullptr;
  Provided &copy = found->second;
  if (!copy.file) {
    files.push_back(parse(copy.shownPath, copy.text));
    files.back()->folder = folder;
    copy.file = files.back().get();
  }
  return copy.file;
}

const File *SearchPath::Impl::load(const std::string &folder,
                                   const std::string &name,
                                   const std::string &shownPath) {
  std::string path = folder + '/' + name;
  Entry &entry = entries[path];
  if (!entry.isStale)
    return entry.file;
  if (const File *file = loadProvided(folder, path)) {
    entry = {file, {}, /*isStale=*/false};
    return file;
  }
  auto embedded = libraryTexts.find(path);
  bool isEmbedded = embedded != libraryTexts.end();
  std::optional<std::string> bytes =
      isEmbedded ? embedded->second : readFile(path);
  if (!bytes)
    return nullptr;
  if (!entry.file || entry.bytes != *bytes || bytes->empty()) {
    files.push_back(
        parse(shownPath, *bytes, {isEmbedded ? "" : encoding, nullptr}));
    files.back()->folder = folder;
    entry.file = files.back().get();
    entry.bytes = std::move(*bytes);
  }
  entry.isStale = false;
  return entry.file;
}

const File *SearchPath::Impl::loadIfListed(const std::string &folder,
                                           const std::string &name) {
  return list(folder).contains(name) ? load(folder, name, folder + '/' + name)
                                     : nullptr;
}

bool SearchPath::Impl::enterPackages(std::string &folder, std::string &name) {
  for (size_t dot; (dot = name.find('.')) != std::string::npos;
       name.erase(0, dot + 1)) {
    std::string package = '+' + name.substr(0, dot);
    if (!list(folder).contains(package))
      return false;
    folder += '/' + package;
  }
  return true;
}

const File *SearchPath::Impl::findUnder(std::string folder, std::string name) {
  if (!enterPackages(folder, name))
    return nullptr;
  if (list(folder).contains('@' + name))
    if (const File *constructor =
            loadIfListed(folder + "/@" + name, name + ".m"))
      return constructor;
  return loadIfListed(folder, name + ".m");
}

SearchPath::SearchPath(std::vector<std::string> folders, std::string encoding)
    : impl(std::make_unique<Impl>()) {
  impl->encoding = std::move(encoding);
  setFolders(std::move(folders));
}

SearchPath::~SearchPath() = default;

const File *SearchPath::load(const std::string &path) {
  std::string folder = impl->resolveFolder(getParentFolder(path));
  return folder.empty() ? nullptr
                        : impl->load(folder, getLastComponent(path), path);
}

const File *SearchPath::loadProgram(const std::string &path) {
  const File *file = load(path);
  if (!file)
    return nullptr;
  impl->programFolder = file->folder;
  while (getLastComponent(impl->programFolder).find_first_of("+@") == 0)
    impl->programFolder = getParentFolder(impl->programFolder);
  return file;
}

void SearchPath::provide(const std::string &path, const std::string &shownPath,
                         std::string text) {
  std::optional<std::string> original = readFile(path);
  for (std::string inner = path;
       !original && inner.starts_with('/') && inner != "/";
       inner = getParentFolder(inner))
    impl->providedListings[getParentFolder(inner)].insert(
        getLastComponent(inner));
  impl->provided[path] = {shownPath, std::move(text), std::move(original)};
}

bool SearchPath::isProvided(const File &file) const {
  auto found =
      impl->provided.find(file.folder + '/' + file.source.getStem() + ".m");
  return found != impl->provided.end() && found->second.file == &file;
}

const File *SearchPath::findUserFile(const std::string &name,
                                     const Function *from) {
  std::vector<std::string> roots = impl->getRoots();
  if (from) {
    for (const std::string &imported : expandImports(*from, name))
      for (const std::string &root : roots)
        if (const File *file = impl->findUnder(root, imported))
          return file;
    const std::string &folder = from->file->folder;
    if (!folder.empty())
      if (const File *file = impl->loadIfListed(
              folder.ends_with("/private") ? folder : folder + "/private",
              name + ".m"))
        return file;
    // Like a builtin in C++, the library ignores what the user shadows.
    if (isLibraryFile(*from->file))
      return nullptr;
  }
  roots.pop_back();
  for (const std::string &root : roots)
    if (const File *file = impl->findUnder(root, name))
      return file;
  return nullptr;
}

const File *SearchPath::findLibraryFile(const std::string &name,
                                        const Function *from) {
  return isHiddenFrom(name, from)
             ? nullptr
             : impl->findUnder(std::string(libraryRoot), name);
}

std::vector<const File *>
SearchPath::findMethodFiles(const std::string &className) {
  std::vector<const File *> methods;
  for (std::string &folder : impl->getRoots()) {
    std::string name = className;
    if (!impl->enterPackages(folder, name) ||
        !impl->list(folder).contains('@' + name))
      continue;
    folder += "/@" + name;
    for (const std::string &entry : impl->list(folder))
      if (entry.ends_with(".m") && entry != name + ".m")
        if (const File *file = impl->loadIfListed(folder, entry))
          methods.push_back(file);
  }
  return methods;
}

bool SearchPath::isPackage(const std::string &name) {
  for (std::string &folder : impl->getRoots())
    if (std::string rest = name + '.'; impl->enterPackages(folder, rest))
      return true;
  return false;
}

const std::vector<std::string> &SearchPath::getFolders() const {
  return impl->folders;
}

void SearchPath::setFolders(std::vector<std::string> folders) {
  for (std::string &folder : folders)
    folder = impl->resolveFolder(folder);
  std::erase(folders, "");
  impl->folders = std::move(folders);
}

void SearchPath::refresh() {
  impl->currentFolder = getAbsolutePath(".");
  std::erase_if(impl->listings, [](const auto &listing) {
    return !listing.first.starts_with(libraryRoot);
  });
  for (auto &[path, entry] : impl->entries)
    entry.isStale = true;
}

const Function *mat::syntax::findLocalFunction(const Function &from,
                                               std::string_view name) {
  auto findAmong =
      [&](const std::vector<Function *> &functions) -> const Function * {
    for (const Function *function : functions)
      if (function->name == name)
        return function;
    return nullptr;
  };
  for (const Function *scope = &from; scope; scope = scope->parent)
    if (const Function *nested = findAmong(scope->nested))
      return nested;
  return findAmong(from.file->localFunctions);
}

/// `name`, after the packages that `folder` lies in.
static std::string qualify(std::string folder, std::string name) {
  for (; getLastComponent(folder).starts_with('+');
       folder = getParentFolder(folder))
    name.insert(0, getLastComponent(folder).substr(1) + '.');
  return name;
}

std::string mat::syntax::getQualifiedName(const File &file) {
  std::string stem = file.source.getStem();
  return getLastComponent(file.folder) == '@' + stem
             ? getFolderClass(file)
             : qualify(file.folder, stem);
}

std::string mat::syntax::getFolderClass(const File &file) {
  std::string folder = file.folder.ends_with("/private")
                           ? getParentFolder(file.folder)
                           : file.folder;
  std::string name = getLastComponent(folder);
  return name.starts_with('@')
             ? qualify(getParentFolder(folder), name.substr(1))
             : "";
}

std::vector<std::string> mat::syntax::expandImports(const Function &from,
                                                    const std::string &name) {
  std::vector<std::string> names;
  std::string head = name.substr(0, name.find('.'));
  for (const Function *scope = &from; scope; scope = scope->parent) {
    for (const std::string &import : scope->imports) {
      size_t lastPart = import.rfind('.') + 1;
      if (import.ends_with(".*"))
        names.push_back(import.substr(0, lastPart) + name);
      else if (import.substr(lastPart) == head)
        names.insert(names.begin(), import.substr(0, lastPart) + name);
    }
  }
  return names;
}

bool mat::syntax::isLibraryFile(const File &file) {
  return file.folder.starts_with(libraryRoot);
}

bool mat::syntax::isHiddenFrom(std::string_view name, const Function *from) {
  return name.ends_with('_') && !name.starts_with("__") &&
         !(from && isLibraryFile(*from->file));
}

std::string mat::syntax::getFunctionKey(const Function &function) {
  const File &file = *function.file;
  std::string outer = function.parent
                          ? getFunctionKey(*function.parent)
                          : file.folder + '/' + file.source.getStem() + '>';
  return outer + function.name + '>';
}
