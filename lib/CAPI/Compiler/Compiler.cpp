// Compiling from C.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect-c/Compiler.h"

#include "MatDialect/CAPI/Host.h"
#include "MatDialect/Compiler/HostedLibrary.h"
#include "MatDialect/Target/Resources.h"

#include <dlfcn.h>

using namespace mat;
using namespace mat::capi;

namespace {
struct Settings {
  driver::Options options;
  MatDiagnosticCallback callback = nullptr;
  bool wantsRemarks = false;
  void *userData = nullptr;
};
} // namespace

static Settings &unwrap(MatCompiler compiler) {
  return *static_cast<Settings *>(compiler.ptr);
}

MatCompiler matCompilerCreate() {
  // Compiled code looks for the runtime among the global symbols, where a host
  // that has loaded this library privately did not put it.
  if (void *self = dlopen(getCompilerPath().c_str(),
                          RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL))
    dlclose(self);
  return {new Settings};
}

void matCompilerDestroy(MatCompiler compiler) {
  delete static_cast<Settings *>(compiler.ptr);
}

void matCompilerSetOptimizes(MatCompiler compiler, bool optimizes) {
  unwrap(compiler).options.optimizes = optimizes;
}

void matCompilerSetUsesCache(MatCompiler compiler, bool usesCache) {
  unwrap(compiler).options.ignoresCache = !usesCache;
}

void matCompilerSetPipeline(MatCompiler compiler, const char *pipeline) {
  unwrap(compiler).options.pipeline = pipeline;
}

void matCompilerAddFolder(MatCompiler compiler, const char *folder) {
  unwrap(compiler).options.includeFolders.emplace_back(folder);
}

void matCompilerAddExport(MatCompiler compiler, const char *signature) {
  unwrap(compiler).options.exports.emplace_back(signature);
}

void matCompilerSetDiagnostics(MatCompiler compiler,
                               MatDiagnosticCallback callback,
                               bool wantsRemarks, void *userData) {
  Settings &settings = unwrap(compiler);
  settings.callback = callback;
  settings.wantsRemarks = wantsRemarks;
  settings.userData = userData;
}

static driver::Listener makeListener(const Settings &settings, Host &host) {
  auto receive = [&host, callback = settings.callback,
                  userData =
                      settings.userData](const driver::Message &message) {
    MatDiagnostic diagnostic{MatSeverity(message.severity),
                             message.text.c_str(), message.file.c_str(),
                             int32_t(message.line), int32_t(message.column)};
    if (callback)
      callback(&diagnostic, userData);
    else if (message.severity != driver::Message::Error)
      host.context->writeError(message.str());
  };
  return {receive, settings.wantsRemarks};
}

static MatValue compile(const Settings &settings, MatContext context,
                        std::optional<std::string_view> ir = std::nullopt) {
  Host &host = unwrap(context);
  Scope scope(host);
  driver::Options options = settings.options;
  for (auto &[name, function] :
       host.context->state<runtime::HostFunctions>().functions)
    options.hostFunctions.push_back(name);
  std::unique_ptr<runtime::ContextState> code;
  MatValue functions =
      wrap(host, driver::hostLibrary(*host.context, std::move(options), ir,
                                     makeListener(settings, host), code));
  if (code)
    host.code.push_back(std::move(code));
  return functions;
}

MatValue matCompileFiles(MatCompiler compiler, MatContext context,
                         intptr_t numPaths, const char *const *paths) {
  if (numPaths <= 0)
    return wrap(unwrap(context), refuse(unwrap(context), "No file is given."));
  Settings settings = unwrap(compiler);
  settings.options.files.assign(paths, paths + numPaths);
  return compile(settings, context);
}

MatValue matCompileSource(MatCompiler compiler, MatContext context,
                          const char *source) {
  Settings settings = unwrap(compiler);
  settings.options.code = source;
  return compile(settings, context);
}

MatValue matCompileIR(MatCompiler compiler, MatContext context,
                      const char *ir) {
  return compile(unwrap(compiler), context, ir);
}

MatStatus matRunPipeline(MatCompiler compiler, MatContext context,
                         const char *ir, const char *pipeline,
                         MatTextCallback callback, void *userData) {
  runtime::Result<std::string> text =
      driver::runPipeline(getContext(context), ir, pipeline,
                          makeListener(unwrap(compiler), unwrap(context)));
  if (text)
    callback(text->data(), text->size(), userData);
  return text ? MatStatusOk : MatStatusError;
}
