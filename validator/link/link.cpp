#include "link/link.h"

#include <utility>

#include "desktop/link.h"
#include "link/linker.h"

namespace glvet {
namespace {

// Far beyond what the validator accepts. It bounds the rules' recursion when an interface comes from elsewhere.
constexpr uint32_t kMaxForeignNesting = 64;

bool check_nesting(Linker& linker) {
  for (const LinkStage& stage : linker.stages) {
    for (const InterfaceStruct& structure : stage->structs) {
      for (const InterfaceVariable& field : structure.fields) {
        if (stage.footprint(field).nesting < kMaxForeignNesting) continue;
        linker.report(Diag::InterfaceTooLarge, {&stage, &field});
        return false;
      }
    }
  }
  return true;
}

bool check_versions(Linker& linker) {
  if (linker.vertex()->version == linker.fragment()->version) return true;
  const LinkStage& older = linker.vertex()->version < linker.fragment()->version ? linker.vertex() : linker.fragment();
  linker.report(Diag::VersionMismatch, {&older}, {older.stage_name()});
  return false;
}

// Checks that the stages can be a pair at all. False if the other rules can't be judged.
bool match_stages(Linker& linker) {
  if (kHasDesktop && linker.environment.spec == Spec::Desktop)
    return check_nesting(linker) && desktop::match_stages(linker);
  if (!check_versions(linker) || !check_nesting(linker)) return false;
  match_varyings(linker);
  match_builtin_varyings(linker);
  return true;
}

// The rules that hold for one stage as for two. The limits come before any list is flattened.
void check_and_list(Linker& linker) {
  check_mapped_names(linker);
  check_uniform_limits(linker);
  check_block_limits(linker);
  const std::vector<int32_t> locations = assign_attribute_locations(linker);
  const std::vector<Capture> captures = find_captures(linker);
  if (kHasDesktop && (linker.vertex()->packs_like_desktop || linker.fragment()->packs_like_desktop)) {
    desktop::check_varying_components(linker);
  } else if (linker.error_count == 0) {
    check_varying_packing(linker, captures);
  }
  if (linker.error_count == 0) list_program_interface(linker, locations, captures);
}

LinkResult finish(Linker& linker) {
  linker.result.ok = linker.error_count == 0;
  if (!linker.result.ok) linker.result.interface = {};
  return std::move(linker.result);
}

}  // namespace

LinkResult link(LinkInput vertex, LinkInput fragment, const Environment& environment, const LinkOptions& options) {
  Linker linker{{LinkStage(vertex), LinkStage(fragment)}, environment, options};
  if (match_stages(linker)) {
    match_uniforms(linker);
    match_blocks(linker);
    check_member_names(linker);
    check_and_list(linker);
  }
  return finish(linker);
}

LinkResult reflect(LinkInput shader, const Environment& environment, const LinkOptions& options) {
  const bool is_vertex = shader.interface.stage == Stage::Vertex;
  ShaderInterface empty;
  empty.stage = is_vertex ? Stage::Fragment : Stage::Vertex;
  const LinkInput other{empty, {}};
  const LinkOptions no_options;  // they all concern the vertex shader
  Linker linker{{LinkStage(is_vertex ? shader : other), LinkStage(is_vertex ? other : shader)},
                environment,
                is_vertex ? options : no_options};
  if (check_nesting(linker)) check_and_list(linker);
  return finish(linker);
}

}  // namespace glvet
