#pragma once

#include "check/context.h"
#include "d3d9/front_end.h"
#include "glvet_features.h"
#include "preprocess/preprocessor.h"
#include "syntax/parser.h"
#include "validator.h"

namespace glvet {

struct Validator::Stages {
  Stages(Shader& shader, SourceMap& sources, Diagnostics& diagnostics)
      : source_map(sources),
        preprocessor(shader.tree.names, sources, diagnostics),
        context(shader, preprocessor.directives(), sources, diagnostics) {}

  SourceMap& source_map;
  Preprocessor preprocessor;
  Parser parser;
  Context context;
  Environment textless{};  // for the preprocessor, when the source is bytecode
#if GLVET_D3D9
  d3d9::FrontEnd bytecode{context.shader, source_map, context.diagnostics};
#endif
};

}  // namespace glvet
