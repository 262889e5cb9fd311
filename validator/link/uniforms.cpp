// Uniforms outside blocks: the stages agree on them, and they fit the device.
#include "link/linker.h"
#include "link/type_matcher.h"

namespace glvet {

void match_uniforms(Linker& linker) {
  const NameIndex in_vertex(linker.vertex(), linker.vertex()->uniforms);
  TypeMatcher types(linker);
  for (const InterfaceVariable& uniform : linker.fragment()->uniforms) {
    if (const Declared* other = in_vertex.find(uniform.name)) {
      types.match(*other, {&linker.fragment(), &uniform}, uniform.static_use && (*other)->static_use);
    }
  }
}

// Chromium doesn't pack uniforms: even a float takes a whole vector.
void check_uniform_limits(Linker& linker) {
  uint32_t all_samplers = 0;
  for (const LinkStage& stage : linker.stages) {
    const Limit vector_limit = stage.is_vertex() ? Limit::VertexUniformVectors : Limit::FragmentUniformVectors;
    const Limit sampler_limit = stage.is_vertex() ? Limit::VertexTextureUnits : Limit::FragmentTextureUnits;
    uint32_t vectors = 0;
    uint32_t samplers = 0;
    // A uniform supplies gl_DrawID, whether or not the translator has added it yet.
    if (const InterfaceVariable* draw_id = find_builtin(stage->inputs, kDrawIdName); draw_id && draw_id->active) {
      linker.charge(vectors, 1, vector_limit, Diag::TooManyUniforms, {&stage, draw_id});
    }
    for (const InterfaceVariable& uniform : stage->uniforms) {
      if (!uniform.active || uniform.name == kDrawIdName) continue;
      const Footprint footprint = stage.footprint(uniform);
      linker.charge(vectors, footprint.vectors, vector_limit, Diag::TooManyUniforms, {&stage, &uniform});
      linker.charge(samplers, footprint.samplers, sampler_limit, Diag::TooManySamplers, {&stage, &uniform});
      if (samplers > linker.limit(sampler_limit)) continue;
      linker.charge(all_samplers, footprint.samplers, Limit::CombinedTextureUnits, Diag::TooManySamplers,
                    {&stage, &uniform});
    }
  }
}

}  // namespace glvet
