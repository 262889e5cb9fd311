#include "hlsl/lookups.h"

#include "hlsl/spelling.h"

namespace glvet::hlsl {
namespace {

using enum BuiltinFunction;

bool is_any_of(BuiltinFunction function, std::initializer_list<BuiltinFunction> functions) {
  bool found = false;
  for (const BuiltinFunction other : functions) found |= other == function;
  return found;
}

bool is_projective(BuiltinFunction function) {
  return is_any_of(function, {TextureProj, TextureProjOffset, TextureProjLod, TextureProjLodOffset, TextureProjGrad,
                              TextureProjGradOffset});
}

bool is_fetch(BuiltinFunction function) { return function == TexelFetch || function == TexelFetchOffset; }

// Writes one helper's body. `t` is the texture, `s` the sampler and `p` the coordinate; `a` and `b` are a level, a bias
// or two gradients.
class LookupWriter {
 public:
  LookupWriter(TextBuffer& out, const Lookup& form) : out_(out), form_(form) {}

  void write() {
    if (overload_.function == TextureSize) {
      query_size("(uint)p");
      out_ << "return (" << basic_type_name(overload_.result) << ")size."
           << components(0, keyword_type(overload_.result).rows);
    } else if (is_fetch(overload_.function)) {
      out_ << "return t.Load(int" << size_ + 1 << "(p";
      if (overload_.role == ParameterRole::Offset) offset(" + ", size_);
      out_ << ", a))";
    } else if (sampler_.sampled != Base::Float) {
      load_nearest();
    } else {
      sampler_.shadow ? compare() : sample();
    }
  }

 private:
  void take(uint32_t first, uint32_t count) {
    out_ << "p." << components(first, count);
    if (is_projective(overload_.function)) {
      out_ << " / p." << components(keyword_type(overload_.parameters[1]).rows - 1, 1);
    }
  }

  void offset(std::string_view before, uint32_t count) {
    out_ << before << "int" << count;
    for (uint32_t at = 0; at < count; ++at) out_ << (at == 0 ? "(" : ", ") << form_.offset[at];
    out_ << ')';
  }

  void finish_method() {
    if (overload_.role == ParameterRole::Offset) offset(", ", sampler_.shape == SamplerShape::Volume ? 3 : 2);
    out_ << ')';
  }

  void sample() {
    // With no gradients the level is below any, whatever the bias.
    constexpr std::array<std::string_view, 4> kMethods = {"Sample", "SampleBias", "SampleLevel", "SampleGrad"};
    constexpr std::array<std::string_view, 4> kArguments = {"", ", a", ", a", ", a, b"};
    const auto source = static_cast<size_t>(source_);
    out_ << "return t." << (form_.level_zero ? "SampleLevel" : kMethods[source]) << "(s, ";
    take(0, size_);
    out_ << (form_.level_zero ? ", 0.0f" : kArguments[source]);
    finish_method();
  }

  void compare() {
    const bool is_implicit = source_ <= LevelSource::Biased && !form_.level_zero;
    out_ << (is_implicit ? "return t.SampleCmp(s, " : "return t.SampleCmpLevelZero(s, ");
    take(0, size_);
    out_ << ", ";
    take(size_, 1);
    finish_method();
  }

  void query_size(std::string_view level) {
    const bool has_depth = size_ == 3 && (sampler_.shape != SamplerShape::Cube || sampler_.sampled != Base::Float);
    out_ << "uint width, height, depth = 1u, levels;\n  t.GetDimensions(" << level << ", width, height, "
         << (has_depth ? "depth, " : "") << "levels);\n  uint4 size = uint4(width, height, depth, levels);\n  ";
  }

  void widened(std::string_view vector, uint32_t count) {
    if (count == 3) {
      out_ << vector;
    } else {
      out_ << "float3(" << vector << ".xy, 0.0f)";
    }
  }

  void load_nearest() {
    query_size("0u");
    out_ << "float" << size_ << " c = ";
    take(0, size_);
    const uint32_t spatial = sampler_.shape == SamplerShape::Layered ? 2 : size_;
    const bool has_gradients = source_ != LevelSource::Explicit && !form_.level_zero;
    const bool is_given = source_ == LevelSource::Gradients;
    out_ << ";\n  float3 dx = ";
    widened(has_gradients ? (is_given ? "a" : "ddx(c)") : "(float3)0.0f", has_gradients ? spatial : 3);
    out_ << ";\n  float3 dy = ";
    widened(has_gradients ? (is_given ? "b" : "ddy(c)") : "(float3)0.0f", has_gradients ? spatial : 3);
    if (sampler_.shape == SamplerShape::Cube) out_ << ";\n  _hface(c, dx, dy);\n  s.x = 21.0f";  // clamp on every axis

    out_ << ";\n  float lod = ";
    if (has_gradients) {
      out_ << "log2(max(length(dx * (float3)size.xyz), length(dy * (float3)size.xyz)))";
      if (source_ == LevelSource::Biased) out_ << " + a";
    } else {
      out_ << (form_.level_zero ? "0.0f" : "a");
    }
    out_ << ";\n  int4 texel = _htexel(";
    widened("c", size_);
    offset(", ", 3);
    out_ << ", lod, size, s);\n  ";
    if (sampler_.shape == SamplerShape::Cube || sampler_.shape == SamplerShape::Layered) {
      out_ << "texel.z = (int)clamp(floor(c.z + 0.5f), 0.0f, (float)depth - 1.0f);\n  ";
    }
    out_ << (size_ == 2 ? "return t.Load(texel.xyw)" : "return t.Load(texel)");
  }

  TextBuffer& out_;
  const Lookup& form_;
  const BuiltinOverload& overload_ = info(form_.overload);
  const Type& sampler_ = keyword_type(overload_.parameters[0]);
  const uint32_t size_ = sampler_.shape == SamplerShape::Flat ? 2 : 3;  // of the coordinate
  const LevelSource source_ = level_source(overload_);
};

}  // namespace

LevelSource level_source(const BuiltinOverload& overload) {
  const uint32_t extras = overload.parameters.size() - (overload.role == ParameterRole::Offset ? 3 : 2);
  if (extras == 2) return LevelSource::Gradients;
  if (!is_any_of(overload.function, {Texture, TextureProj, TextureOffset, TextureProjOffset})) {
    return LevelSource::Explicit;
  }
  return extras == 1 ? LevelSource::Biased : LevelSource::Implicit;
}

uint64_t Lookup::key() const {
  uint64_t key = overload.index << 1 | (level_zero ? 1 : 0);
  for (const int32_t component : offset) key = key << 4 | static_cast<uint32_t>(component & 15);
  return key;
}

// An integer cube is loaded from, which only an array of six layers allows.
void print_texture_type(TextBuffer& out, TypeId sampler) {
  constexpr std::array<std::string_view, 4> kShapes = {"Texture2D", "Texture3D", "TextureCube", "Texture2DArray"};
  const Type& type = keyword_type(sampler);
  const bool is_layered = type.shape == SamplerShape::Cube && type.sampled != Base::Float;
  out << kShapes[static_cast<size_t>(is_layered ? SamplerShape::Layered : type.shape)] << '<'
      << basic_type_name(vector_type(type.sampled, type.shadow ? 1 : 4)) << '>';
}

std::string_view sampler_type_name(TypeId sampler) {
  const Type& type = keyword_type(sampler);
  return type.shadow ? "SamplerComparisonState" : type.sampled == Base::Float ? "SamplerState" : "float4";
}

void print_lookup_parameters(TextBuffer& out, const BuiltinOverload& overload, bool with_types) {
  const char* name = "pab";
  for (uint32_t at = 1; at < overload.parameters.size(); ++at) {
    if (overload.role == ParameterRole::Offset && at == overload.role_position) continue;
    out << ", ";
    if (with_types) out << basic_type_name(overload.parameters[at]) << ' ';
    out << *name++;
  }
}

void define_lookup(TextBuffer& out, const Lookup& form, uint32_t number) {
  const BuiltinOverload& overload = info(form.overload);
  out << basic_type_name(overload.result) << " _h" << kKnownNames[overload.name.index] << '_' << number << '(';
  print_texture_type(out, overload.parameters[0]);
  out << " t, " << sampler_type_name(overload.parameters[0]) << " s";
  print_lookup_parameters(out, overload, true);
  out << ") {\n  ";
  LookupWriter(out, form).write();
  out << ";\n}\n";
}

bool samples_integers(const BuiltinOverload& overload) {
  return keyword_type(overload.parameters[0]).sampled != Base::Float && overload.function != TextureSize &&
         !is_fetch(overload.function);
}

// _hface turns a direction into a face's coordinates and number, and its gradients with it.
// _htexel chooses the nearest level, then wraps: `state` is as docs/hlsl.md describes it.
std::string_view integer_sampling_functions() {
  return R"(void _hface(inout float3 c, inout float3 dx, inout float3 dy) {
  float3 n = abs(c);
  int axis = n.x >= n.y && n.x >= n.z ? 0 : n.y >= n.z ? 1 : 2;
  float side = (axis == 0 ? c.x : axis == 1 ? c.y : c.z) < 0.0f ? -1.0f : 1.0f;
  float3x3 turn = float3x3(side, 0.0f, 0.0f, 0.0f, -1.0f, 0.0f, 0.0f, 0.0f, side);
  if (axis == 0) turn = float3x3(0.0f, 0.0f, -side, 0.0f, -1.0f, 0.0f, side, 0.0f, 0.0f);
  if (axis == 1) turn = float3x3(1.0f, 0.0f, 0.0f, 0.0f, 0.0f, side, 0.0f, side, 0.0f);
  c = mul(turn, c);
  dx = mul(turn, dx);
  dy = mul(turn, dy);
  dx = float3(0.5f * (dx.xy * c.z - c.xy * dx.z) / (c.z * c.z), 0.0f);
  dy = float3(0.5f * (dy.xy * c.z - c.xy * dy.z) / (c.z * c.z), 0.0f);
  c = float3(0.5f * c.xy / c.z + 0.5f, (float)(2 * axis) + 0.5f - 0.5f * side);
}
int4 _htexel(float3 c, int3 offset, float lod, uint4 size, float4 state) {
  uint level = (uint)clamp(ceil(clamp(lod, state.y, state.z) + 0.5f) - 1.0f, 0.0f, (float)size.w - 1.0f);
  float3 n = max((float3)(size.xyz >> (uint3)level), (float3)1.0f);
  float3 i = floor(c * n) + (float3)offset;
  float3 twice = i - 2.0f * n * floor((i + 0.5f) / (2.0f * n));
  int3 mode = ((int3)state.x >> int3(0, 2, 4)) & 3;
  i = mode == 1 ? i : twice < n ? twice : mode == 0 ? twice - n : 2.0f * n - 1.0f - twice;
  return int4((int3)clamp(i, (float3)0.0f, n - 1.0f), (int)level);
}
)";
}

}  // namespace glvet::hlsl
