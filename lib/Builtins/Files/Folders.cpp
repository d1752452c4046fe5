// Listing folders, and the current folder.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Files/Files.h"
#include "MatDialect/Runtime/Interpreter.h"

#include <cerrno>
#include <climits>
#include <ctime>
#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace mat::runtime;

bool mat::runtime::matchesWildcards(std::string_view name,
                                    std::string_view pattern) {
  size_t star = pattern.find('*');
  if (star == pattern.npos || !name.starts_with(pattern.substr(0, star)))
    return name == pattern;
  for (size_t at = star;;) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == pattern.npos)
      return name.substr(at).ends_with(pattern);
    at = name.find(pattern.substr(0, star), at);
    if (at == name.npos)
      return false;
    at += star;
  }
}

std::vector<std::string> mat::runtime::listFolder(const std::string &path) {
  std::vector<std::string> names;
  if (DIR *folder = opendir(path.empty() ? "." : path.c_str())) {
    while (const dirent *entry = readdir(folder))
      names.emplace_back(entry->d_name);
    closedir(folder);
    // Not every host of WASI lists these.
    for (const char *name : {".", ".."})
      if (!std::ranges::count(names, name))
        names.emplace_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// `prefix` is empty or ends in a slash.
static void expandBelow(const std::string &prefix, const std::string &pattern,
                        std::vector<std::string> &found) {
  struct stat status;
  if (pattern.find('*') == pattern.npos) {
    if (lstat((prefix + pattern).c_str(), &status) == 0)
      found.push_back(prefix + pattern);
    return;
  }
  size_t slash = pattern.find('/');
  bool isLast = slash == pattern.npos;
  std::string first = pattern.substr(0, slash);
  std::string rest = isLast ? "*" : pattern.substr(slash + 1);
  if (first.find('*') == first.npos)
    return expandBelow(prefix + first + "/", rest, found);
  if (first == "**")
    expandBelow(prefix, rest, found);
  for (const std::string &name : listFolder(prefix)) {
    std::string path = prefix + name;
    if (isLast && first != "**" && matchesWildcards(name, first))
      found.push_back(path);
    if (name == "." || name == "..")
      continue;
    // `**` follows no links, which may form a cycle.
    if (first != "**" && !isLast && matchesWildcards(name, first))
      expandBelow(path + "/", rest, found);
    else if (first == "**" && lstat(path.c_str(), &status) == 0 &&
             S_ISDIR(status.st_mode))
      expandBelow(path + "/", pattern, found);
  }
}

std::vector<std::string>
mat::runtime::expandWildcards(const std::string &pattern) {
  std::vector<std::string> found;
  expandBelow("", pattern, found);
  return found;
}

static Result<std::string> currentFolder(Context &context) {
  char path[PATH_MAX];
  if (!getcwd(path, sizeof path))
    return raiseFileError(context, "MATLAB:pwd:Failed", "find", ".");
  return path;
}

static Result<std::string> absoluteFolder(Context &context, std::string path) {
#ifndef __wasi__
  if (char resolved[PATH_MAX]; realpath((path + ".").c_str(), resolved))
    return resolved;
#endif
  if (!path.starts_with('/'))
    path.insert(0, MAT_TRY(currentFolder(context)) + "/");
  return path.substr(0, path.size() - 1);
}

/// Writes the six fields of an element of what dir gives.
static Status describeEntry(Context &context, const std::string &path,
                            Value *fields) {
  struct stat status = {};
  stat(path.c_str(), &status);
  bool folder = S_ISDIR(status.st_mode);
  tm local;
  localtime_r(&status.st_mtime, &local);
  char date[32];
  std::strftime(date, sizeof date, "%d-%b-%Y %H:%M:%S", &local);
  constexpr double epochDay = 719529, secondsPerDay = 86400;
  size_t name = path.rfind('/') + 1;
  fields[0] = Value::text(path.substr(name));
  fields[1] =
      Value::text(MAT_TRY(absoluteFolder(context, path.substr(0, name))));
  fields[2] = Value::text(date);
  fields[3] = Value::number(folder ? 0 : double(status.st_size));
  fields[4] = Value::of(folder);
  fields[5] = Value::number(epochDay + double(timegm(&local)) / secondsPerDay);
  return Status::Ok;
}

MAT_BUILTIN(dir, .arguments = {0, 1}, .effects = Effects::Any,
            .summary = "Lists a folder, or the files that fit a pattern.") {
  Context &context = call.context;
  std::string pattern = call.nargin() ? MAT_TRY(toPath(context, call[0])) : "";
  if (pattern.empty() || isFolder(pattern))
    pattern += pattern.empty() ? "*" : "/*";
  std::vector<std::string> paths = expandWildcards(pattern);
  if (call.nargout == 0) {
    for (const std::string &path : paths)
      context.write(path.substr(path.rfind('/') + 1) + "\n");
    return Status::Ok;
  }
  const Text fields[] = {u"name",  u"folder", u"date",
                         u"bytes", u"isdir",  u"datenum"};
  Value list =
      MAT_TRY(makeStruct(context, fields, Shape(std::ssize(paths), 1)));
  for (size_t i = 0; i < paths.size(); ++i)
    MAT_TRY(describeEntry(context, paths[i],
                          list.mutableData<Value>() + i * std::size(fields)));
  return call.result(list);
}

MAT_BUILTIN(
    fileattrib, .arguments = {1, 1}, .results = 2, .effects = Effects::Any,
    .summary =
        "The full name and the permissions of one file, which it cannot set.") {
  Context &context = call.context;
  std::string path = MAT_TRY(toPath(context, call[0]));
  struct stat status;
  bool found = stat(path.c_str(), &status) == 0;
  call.outs[0] = Value::of(found);
  if (call.nargout < 2)
    return Status::Ok;
  if (!found) {
    call.outs[1] = Value::text(std::strerror(errno));
    return Status::Ok;
  }
  bool folder = S_ISDIR(status.st_mode);
  size_t name = path.rfind('/') + 1;
  path = folder ? MAT_TRY(absoluteFolder(context, path + "/"))
                : MAT_TRY(absoluteFolder(context, path.substr(0, name))) + "/" +
                      path.substr(name);
  Value facts =
      MAT_TRY(makeStruct(context, {{u"Name", Value::text(path)},
                                   {u"directory", Value::of(folder)}}));
#ifdef __wasi__
  // WASI hides a file's mode, and tells only what the sandbox grants.
  status.st_mode = (access(path.c_str(), R_OK) == 0 ? 0400 : 0) |
                   (access(path.c_str(), W_OK) == 0 ? 0200 : 0);
#endif
  unsigned bit = 0400;
  for (Text who : {u"User", u"Group", u"Other"})
    for (const char16_t *what : {u"Read", u"Write", u"Execute"})
      MAT_TRY(setField(
          context, facts, who + what,
          Value::of((status.st_mode & std::exchange(bit, bit / 2)) != 0)));
  call.outs[1] = facts;
  return Status::Ok;
}

MAT_BUILTIN(pwd, .classes = "char", .effects = Effects::Any,
            .summary = "The current folder.") {
  return call.result(Value::text(MAT_TRY(currentFolder(call.context))));
}

MAT_BUILTIN(cd, .arguments = {0, 1}, .classes = "char", .effects = Effects::Any,
            .summary = "Changes the current folder, and gives the old one.") {
  Context &context = call.context;
  if (call.nargout > 0)
    call.outs[0] = Value::text(MAT_TRY(currentFolder(context)));
  if (call.nargin() == 0) {
    if (call.nargout == 0)
      context.write(MAT_TRY(currentFolder(context)) + "\n");
    return Status::Ok;
  }
  std::string path = MAT_TRY(toPath(context, call[0]));
  if (!path.empty() && chdir(path.c_str()) != 0)
    return raiseFileError(context, "MATLAB:cd:NonExistentFolder", "change to",
                          path);
  refreshPath(context);
  return Status::Ok;
}

static Status testPaths(Call &call, bool (*test)(const std::string &)) {
  TextArray paths = MAT_TRY(TextArray::of(call.context, call[0]));
  return call.result(paths.measure(call.context, [&](int64_t i) {
    return paths[i].find(u'\0') == TextView::npos &&
           test(*toPath(call.context, Value::text(paths[i])));
  }));
}

MAT_BUILTIN(isfile, .arguments = {1, 1}, .classes = "logical",
            .shape = "# -> $", .effects = Effects::Any,
            .summary = "Whether each path names a file.") {
  return testPaths(call, isFile);
}

MAT_BUILTIN(isfolder, .arguments = {1, 1}, .classes = "logical",
            .shape = "# -> $", .effects = Effects::Any,
            .summary = "Whether each path names a folder.") {
  return testPaths(call, isFolder);
}

static std::string asFolder(std::string path) {
  return path.ends_with('/') ? path : path + "/";
}

static std::string temporaryFolder() {
  const char *chosen = std::getenv("TMPDIR");
  return asFolder(chosen && *chosen ? chosen : "/tmp");
}

MAT_BUILTIN(tempdir, .classes = "char", .effects = Effects::Any,
            .summary = "The folder for temporary files.") {
  return call.result(Value::text(temporaryFolder()));
}

MAT_BUILTIN(tempname, .arguments = {0, 1}, .classes = "char",
            .effects = Effects::Any, .summary = "A new temporary path.") {
  std::string folder = call.nargin()
                           ? asFolder(MAT_TRY(toPath(call.context, call[0])))
                           : temporaryFolder();
  return call.result(Value::text(folder + "tp" + randomName()));
}
