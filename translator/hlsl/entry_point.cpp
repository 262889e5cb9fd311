#include "hlsl/entry_point.h"

#include <algorithm>
#include <array>

#include "hlsl/spelling.h"

namespace glvet::hlsl {
namespace {

constexpr TypeId kVec4 = vector_type(Base::Float, 4);
constexpr TypeId kUvec4 = vector_type(Base::Uint, 4);

// A built-in that one system value stands for. The member is named after the semantic.
struct SystemValue {
  std::string_view name;
  std::string_view semantic;
  TypeId type;
  std::string_view copy;  // what follows an input's variable, or an output's member, in the statement that copies it
};

constexpr std::array<SystemValue, 7> kSystemValues = {{
    {"gl_VertexID", "SV_VertexID", kUint, " = (int)i.mVertexID"},
    {"gl_InstanceID", "SV_InstanceID", kUint, " = (int)i.mInstanceID"},
    {"gl_FrontFacing", "SV_IsFrontFace", kBool, " = i.mIsFrontFace"},
    {"gl_SampleID", "SV_SampleIndex", kUint, " = (int)i.mSampleIndex"},
    {"gl_SampleMaskIn", "SV_Coverage", kUint, "[0] = (int)i.mCoverage"},
    {"gl_SampleMask", "SV_Coverage", kUint, "mCoverage = (uint)"},
    {"gl_FragDepth", "SV_Depth", kFloat, "mDepth = "},
}};

const SystemValue* system_value(const HlslPort& port) {
  // gl_FragDepthEXT too.
  const std::string_view name = port.name.starts_with("gl_FragDepth") ? "gl_FragDepth" : std::string_view(port.name);
  const auto found = std::ranges::find(kSystemValues, name, &SystemValue::name);
  return found == kSystemValues.end() ? nullptr : &*found;
}

class EntryWriter {
 public:
  EntryWriter(const Packing& varyings, HlslBindings& bindings, TextBuffer& out)
      : varyings_(varyings), bindings_(bindings), out_(out) {
    bindings.inputs.clear();
    bindings.outputs.clear();
  }

  void vertex() {
    std::vector<Row> attributes;
    for (const HlslPort& port : bindings_.ports) {
      if (!port.is_output && !is_builtin(port)) list_rows(port, kMaxLocations, attributes);
    }
    for (const Row& row : attributes) {
      member(false, {row.port->name + row.indices(), row.type(), "TEXCOORD", row.index});
    }
    system_values(false);
    const HlslPort* position = port("gl_Position");
    member(true, {"gl_Position", kVec4, "SV_Position"},
           position != nullptr && position->is_invariant ? "precise " : "");
    varying_members(true);
    distances("gl_ClipDistance", "SV_ClipDistance", true);
    distances("gl_CullDistance", "SV_CullDistance", true);

    open_main();
    for (const Row& row : attributes) line() << row.port->code << row.indices() << " = i.mTEXCOORD" << row.index << ';';
    run_shader();
    if (position != nullptr) {
      // Rows go upwards in GL, and depth from -w.
      line() << "float4 p = " << position->code << ';';
      line() << "o.mPosition = float4(p.x, -p.y, 0.5f * (p.z + p.w), p.w);";
    }
    for (const Row& row : varyings_.rows) write_varying(row);
    distances("gl_ClipDistance", "SV_ClipDistance", false);
    distances("gl_CullDistance", "SV_CullDistance", false);
    close_main();
  }

  void fragment() {
    const HlslPort* sample_position = port("gl_SamplePosition");
    member(false, {"gl_FragCoord", kVec4, "SV_Position"}, sample_position != nullptr ? "noperspective sample " : "");
    varying_members(false);
    system_values(false);
    for (const HlslPort* color : colors()) member(true, {color->name, color->type, "SV_Target", color->target});
    system_values(true);

    open_main();
    if (const HlslPort* coordinate = port("gl_FragCoord")) {
      line() << coordinate->code << " = float4(i.mPosition.xyz, 1.0f / i.mPosition.w);";
    }
    if (sample_position != nullptr) line() << sample_position->code << " = frac(i.mPosition.xy);";
    for (const Row& row : varyings_.rows) read_varying(row);
    run_shader();
    for (const HlslPort* color : colors()) line() << "o.mTarget" << color->target << " = " << color->code << ';';
    close_main();
  }

 private:
  const HlslPort* port(std::string_view name) const { return find_port(bindings_.ports, name); }
  TextBuffer& line() { return out_ << "\n  "; }

  std::vector<const HlslPort*> colors() const {
    std::vector<const HlslPort*> found;
    for (uint32_t target = 0; target < 8; ++target) {
      for (const HlslPort& other : bindings_.ports) {
        if (other.is_output && other.target == target && system_value(other) == nullptr) found.push_back(&other);
      }
    }
    return found;
  }

  // All inputs come before the first output.
  void declare(bool is_output, std::string_view modifiers, TypeId type, std::string_view semantic, uint32_t index) {
    bool& is_open = is_output ? has_outputs_ : has_inputs_;
    if (!is_open) out_ << (is_output && has_inputs_ ? "\n};" : "") << (is_output ? "\nstruct _yo {" : "\nstruct _yi {");
    is_open = true;
    const bool is_system = semantic.starts_with("SV_");
    const bool is_numbered = !is_system || semantic == "SV_Target" || semantic.ends_with("Distance");
    line() << modifiers << basic_type_name(type) << " m" << semantic.substr(is_system ? 3 : 0);
    if (is_numbered) out_ << index;
    out_ << " : " << semantic;
    if (is_numbered) out_ << index;
    out_ << ';';
  }

  void member(bool is_output, PortBinding element, std::string_view modifiers = "") {
    declare(is_output, modifiers, element.type, element.semantic, element.location);
    (is_output ? bindings_.outputs : bindings_.inputs).push_back(std::move(element));
  }

  void system_values(bool is_output) {
    for (const HlslPort& other : bindings_.ports) {
      const SystemValue* value = is_builtin(other) && other.is_output == is_output ? system_value(other) : nullptr;
      if (value != nullptr) member(is_output, {other.name, value->type, std::string(value->semantic)});
    }
  }

  // A flat register holds bits, so that one can take any mix of types.
  void varying_members(bool is_output) {
    constexpr std::array<std::string_view, 3> kInterpolations = {"", "nointerpolation ", "noperspective "};
    constexpr std::array<std::string_view, 3> kSamplings = {"", "centroid ", "sample "};
    uint32_t precise = 0;
    for (const Row& row : varyings_.rows) {
      const HlslPort* own = port(row.port->name);
      if (own != nullptr && is_output && own->is_invariant) precise |= 1U << row.index;
      if (own == nullptr && !is_output) continue;
      (is_output ? bindings_.outputs : bindings_.inputs)
          .push_back({row.port->name + row.indices(), row.type(), "TEXCOORD", row.index, row.component,
                      row.port->interpolation, row.port->sampling});
    }
    for (uint32_t index = 0; index < varyings_.registers.size(); ++index) {
      const Register& shared = varyings_.registers[index];
      std::string modifiers = (precise >> index & 1) != 0 ? "precise " : "";
      modifiers.append(kInterpolations[static_cast<size_t>(shared.interpolation)]);
      modifiers.append(kSamplings[static_cast<size_t>(shared.sampling)]);
      declare(is_output, modifiers, shared.interpolation == Interpolation::Flat ? kUvec4 : kVec4, "TEXCOORD", index);
    }
  }

  static bool is_flat(const Row& row) { return row.port->interpolation == Interpolation::Flat; }

  void print_register(char structure, const Row& row) {
    out_ << structure << ".mTEXCOORD" << row.index << '.' << components(row.component, keyword_type(row.type()).rows);
  }

  // What the vertex shader lacks stays zero, but a point of one pixel has that pixel at its centre.
  void write_varying(const Row& row) {
    const HlslPort* source = port(row.port->name);
    const bool is_point = row.port->name == "gl_PointCoord";
    if (!is_point && (source == nullptr || row.element >= std::max(source->array_length, 1U))) return;
    line();
    print_register('o', row);
    if (is_point) {
      out_ << " = float2(0.5f, 0.5f);";
    } else {
      out_ << (is_flat(row) ? " = asuint(" : " = (") << source->code << row.indices() << ");";
    }
  }

  void read_varying(const Row& row) {
    const HlslPort* target = port(row.port->name);
    if (target == nullptr) return;
    line() << target->code << row.indices() << " = "
           << (is_flat(row) ? bit_cast_to(keyword_type(row.type()).base) : "(");
    print_register('i', row);
    out_ << ");";
  }

  void print_constant(std::string_view name) {
    const auto found = std::ranges::find(bindings_.constants, name, &UniformBinding::name);
    if (found != bindings_.constants.end()) print_constant_read(out_, found->type, found->slot, found->offset);
  }

  // Direct3D can't turn a clip distance off, so one that is off is zero.
  void distances(std::string_view name, std::string_view semantic, bool declares) {
    const HlslPort* array = port(name);
    const uint32_t length = array != nullptr ? std::min(array->array_length, 8U) : 0;
    for (uint32_t at = 0; declares && at < length; at += 4) {
      member(true, {array->name, vector_type(Base::Float, std::min(length - at, 4U)), std::string(semantic), at / 4});
    }
    for (uint32_t at = 0; !declares && at < length; ++at) {
      line() << "o.m" << semantic.substr(3) << at / 4;
      if (at % 4 != 0 || at + 1 < length) out_ << '.' << components(at % 4, 1);
      out_ << " = ";
      if (name == "gl_ClipDistance") {
        out_ << '(';
        print_constant(kClipDistanceMask);
        out_ << " & " << (1U << at) << "u) == 0u ? 0.0f : ";
      }
      out_ << array->code << '[' << at << "];";
    }
  }

  void open_main() {
    out_ << "\n};\n" << (has_outputs_ ? "_yo" : "void") << (has_inputs_ ? " main(_yi i) {" : " main() {");
  }

  void run_shader() {
    for (const HlslPort& input : bindings_.ports) {
      const SystemValue* value = is_builtin(input) && !input.is_output ? system_value(input) : nullptr;
      if (value == nullptr) continue;
      line() << input.code << value->copy;
      if (input.name == "gl_VertexID") {
        out_ << " + ";
        print_constant(kFirstVertex);
      }
      out_ << ';';
    }
    line() << kInnerMain << "();";
    if (has_outputs_) line() << "_yo o = (_yo)0;";
    for (const HlslPort& output : bindings_.ports) {
      const SystemValue* value = is_builtin(output) && output.is_output ? system_value(output) : nullptr;
      if (value != nullptr) line() << "o." << value->copy << output.code << (output.array_length != 0 ? "[0];" : ";");
    }
  }

  void close_main() { out_ << (has_outputs_ ? "\n  return o;\n}\n" : "\n}\n"); }

  const Packing& varyings_;
  HlslBindings& bindings_;
  TextBuffer& out_;
  bool has_inputs_ = false;
  bool has_outputs_ = false;
};

}  // namespace

void write_entry_point(Stage stage, const Packing& varyings, HlslBindings& bindings, TextBuffer& out) {
  EntryWriter writer(varyings, bindings, out);
  stage == Stage::Vertex ? writer.vertex() : writer.fragment();
}

}  // namespace glvet::hlsl
