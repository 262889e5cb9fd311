// Leaves only the built-in functions and the samplers that the target has.
//   texture2D(s, p)     texture(s, p)
//   shadow2D(s, p)      vec4(vec3(texture(s, p)), 1.0)
//   noise1(p)           0.0
// and for any target but desktop GLSL, where the host binds 2D textures in place of the other kinds:
//   texture1D(s, x)     texture(s, vec2(x, 0.5))
//   texture2DRect(s, p) texture(s, p / vec2(textureSize(s, 0)))
#include <algorithm>
#include <vector>

#include "builder.h"
#include "desktop/steps.h"
#include "walk.h"

namespace glvet::desktop {
namespace {

using Operation = BuiltinFunction;

struct LookupForm {
  Operation function;
  NameId name;
  bool projects;
  bool has_gradients;
};

constexpr std::array kLookupForms = {
    LookupForm{Operation::Texture, known_name("texture"), false, false},
    LookupForm{Operation::TextureLod, known_name("textureLod"), false, false},
    LookupForm{Operation::TextureGrad, known_name("textureGrad"), false, true},
    LookupForm{Operation::TextureOffset, known_name("textureOffset"), false, false},
    LookupForm{Operation::TextureLodOffset, known_name("textureLodOffset"), false, false},
    LookupForm{Operation::TextureGradOffset, known_name("textureGradOffset"), false, true},
    LookupForm{Operation::TextureProj, known_name("textureProj"), true, false},
    LookupForm{Operation::TextureProjLod, known_name("textureProjLod"), true, false},
    LookupForm{Operation::TextureProjGrad, known_name("textureProjGrad"), true, true},
    LookupForm{Operation::TextureProjOffset, known_name("textureProjOffset"), true, false},
    LookupForm{Operation::TextureProjLodOffset, known_name("textureProjLodOffset"), true, false},
    LookupForm{Operation::TextureProjGradOffset, known_name("textureProjGradOffset"), true, true},
    LookupForm{Operation::TexelFetch, known_name("texelFetch"), false, false},
    LookupForm{Operation::TexelFetchOffset, known_name("texelFetchOffset"), false, false},
    LookupForm{Operation::TextureSize, known_name("textureSize"), false, false},
};

// A sampler that is never looked up through may be of a kind that no target here has.
TypeId es_type(Types& types, TypeId id) {
  const Type type = types[types.without_array(id)];
  if (type.shape < SamplerShape::Line) return id;
  const SamplerShape shape = type.shape == SamplerShape::LayeredLine ? SamplerShape::Layered : SamplerShape::Flat;
  const TypeId element = type.shadow ? shadow_sampler_type(shape) : sampler_type(shape, type.sampled);
  return types[id].is_array() ? types.array_of(element, types[id].length) : element;
}

void use_es_samplers(Tree& tree) {
  for (VariableId id{1}; id.index < tree.variables.size(); ++id.index)
    tree[id].type = es_type(tree.types, tree[id].type);
  for (ExprId id{1}; id.index < tree.exprs.size(); ++id.index) tree[id].type = es_type(tree.types, tree[id].type);
  for (FieldId id{1}; id.index < tree.types.field_count(); ++id.index)
    tree.types[id].type = es_type(tree.types, tree[id].type);
}

class LookupPorter {
 public:
  LookupPorter(Shader& shader, uint32_t version) : shader_(shader), version_(version) {}

  void run() {
    for (const FunctionId function : shader_.functions) {
      for_each_expr(tree_, tree_[function].body, [&](ExprId id) {
        const Expr& expr = tree_[id];
        if (expr.kind == ExprKind::BuiltinCall && info(expr.builtin()).availability.is_desktop_only()) {
          port_call(id);
        } else if (expr.kind == ExprKind::BuiltinCall && version_ == 120 && tree_[expr.type].is_integer()) {
          call_with_floats(id);
        }
        if (!helpers_.empty() && !tree_[id].value) build_.refresh(id);
      });
    }
    shader_.functions.insert(shader_.functions.begin(), helpers_.begin(), helpers_.end());
  }

 private:
  using Arguments = std::vector<ExprId>;

  // Mesa has abs, sign, min, max and clamp of integers in every version, and GLSL 1.20 has none of them.
  void call_with_floats(ExprId id) {
    Expr& call = tree_[id];
    Signature signature;
    for (const ExprId argument : tree_.operands(id)) {
      const TypeId type = vector_type(Base::Float, tree_.type_of(argument).rows);
      build_.replace(argument, build_.construct(type, {tree_.detach(argument)}));
      signature.add(type);
    }
    call.payload = find_overload(info(call.builtin()).name, signature).index;
    const TypeId result = std::exchange(call.type, info(call.builtin()).result);
    build_.replace(id, build_.construct(result, {tree_.detach(id)}));
  }

  void port_call(ExprId id) {
    const BuiltinOverload& overload = info(tree_[id].builtin());
    const Type& sampler = keyword_type(overload.parameters[0]);
    const Location where = tree_[id].where;
    if (overload.function == Operation::Noise) {
      const ExprId zero = build_.constant(overload.result, Scalar{});
      build_.replace(id, tree_[id].has_effects ? build_.comma(tree_[id].first, zero) : zero);
    } else if (version_ == 120 || (version_ == 130 && sampler.shape == SamplerShape::Rectangle)) {
      return;
    } else if (!sampler.is_sampler()) {
      tree_[id].payload = find_overload(overload.name, overload.parameters).index;
    } else {
      build_.replace(id, port_lookup(id, overload, sampler));
    }
    tree_[id].where = where;
  }

  ExprId port_lookup(ExprId id, const BuiltinOverload& overload, const Type& sampler) {
    const LookupForm& form = *std::ranges::find(kLookupForms, overload.function, &LookupForm::function);
    Arguments arguments;
    for (const ExprId argument : tree_.operands(id)) arguments.push_back(argument);
    const bool is_line =
        version_ == 0 && (sampler.shape == SamplerShape::Line || sampler.shape == SamplerShape::LayeredLine);
    const bool is_size = form.function == Operation::TextureSize;
    if (is_line && !is_size) add_second_dimension(arguments, overload, form, sampler);
    if (version_ == 0 && sampler.shape == SamplerShape::Rectangle) leave_texels(arguments, form);

    const size_t offset_at = overload.role == ParameterRole::Offset ? overload.role_position : 0;
    const ExprId result = lookup(form, arguments, offset_at);
    if (is_line && is_size) return swizzle(result, sampler.shape == SamplerShape::Line ? "x" : "xz");
    if (tree_[result].type == overload.result) return result;
    return build_.construct(overload.result,
                            {build_.construct(vector_type(Base::Float, 3), {result}), build_.constant(1.0F)});
  }

  ExprId lookup(const LookupForm& form, const Arguments& arguments, size_t offset_at) {
    Signature signature;
    ExprList list{};
    for (const ExprId argument : arguments) {
      signature.add(tree_[argument].type);
      tree_.append(list, argument);
    }
    const BuiltinId found = find_overload(form.name, signature);
    const bool is_layered_shadow = tree_[arguments[0]].type == shadow_sampler_type(SamplerShape::Layered);
    if (is_layered_shadow && (!found || info(found).availability.is_desktop_only()))
      return by_gradients(form, arguments, offset_at);
    const ExprId call = tree_.add(
        Expr{.kind = ExprKind::BuiltinCall, .type = info(found).result, .first = list.first, .payload = found.index});
    build_.refresh(call);
    return call;
  }

  ExprId swizzle(ExprId vector, std::string_view letters) {
    std::vector<uint32_t> components;
    for (const char letter : letters)
      components.push_back(static_cast<uint32_t>(std::string_view("xyzw").find(letter)));
    return build_.swizzle(vector, components);
  }

  // A constant of the type of `like`, whose y differs from the rest.
  ExprId with_y(ExprId like, Scalar rest, Scalar y) {
    const std::array components = {rest, y, rest, rest};
    const ExprId constant = build_.constant(tree_[like].type, rest);
    tree_[constant].value = tree_.add_value(std::span(components).first(tree_.type_of(like).rows));
    return constant;
  }

  // The middle of a texture that is one texel high.
  ExprId line_coordinate(ExprId given, const LookupForm& form, const Type& sampler) {
    const Type& type = tree_.type_of(given);
    const bool is_float = type.base == Base::Float;
    const Scalar one = is_float ? Scalar::of(1.0F) : Scalar::of(1);
    const Scalar middle = is_float ? Scalar::of(0.5F) : Scalar{};
    if (type.is_scalar())
      return build_.construct(vector_type(type.base, 2), {given, build_.constant(tree_[given].type, middle)});
    if (form.projects) {
      const ExprId spread = swizzle(given, type.rows == 2 ? "xyy" : "xwzw");
      return build_.binary(Op::Multiply, spread, with_y(spread, one, middle));
    }
    const ExprId spread = swizzle(given, sampler.shape == SamplerShape::Line ? "xxz" : type.rows == 2 ? "xxy" : "xxyz");
    const ExprId flattened = build_.binary(Op::Multiply, spread, with_y(spread, one, Scalar{}));
    return is_float ? build_.binary(Op::Add, flattened, with_y(flattened, Scalar{}, middle)) : flattened;
  }

  void add_second_dimension(Arguments& arguments, const BuiltinOverload& overload, const LookupForm& form,
                            const Type& sampler) {
    arguments[1] = line_coordinate(arguments[1], form, sampler);
    for (size_t at = 2; form.has_gradients && at < 4; ++at) {
      arguments[at] = build_.construct(vector_type(Base::Float, 2), {arguments[at], build_.constant(0.0F)});
    }
    if (overload.role != ParameterRole::Offset) return;
    ExprId& offset = arguments[overload.role_position];
    offset = with_y(build_.constant(vector_type(Base::Int, 2), Scalar{}), tree_.scalar_of(offset), Scalar{});
  }

  // The same sampler, with none of the effects on the way to it.
  ExprId sampler_again(ExprId path) {
    if (tree_[path].kind == ExprKind::Comma) return sampler_again(tree_.operand(path, 1));
    if (!tree_[path].has_effects) return build_.clone(path);
    const ExprId base = sampler_again(tree_[path].first);
    return tree_[path].kind == ExprKind::Field ? build_.field(base, tree_[path].payload)
                                               : build_.index(base, build_.clone(tree_.operand(path, 1)));
  }

  ExprId base_size(ExprId sampler) { return build_.builtin(known_name("textureSize"), {sampler, build_.constant(0)}); }

  // A rectangle has no levels, and its coordinates count texels.
  void leave_texels(Arguments& arguments, const LookupForm& form) {
    if (form.function == Operation::TextureSize || form.function == Operation::TexelFetch ||
        form.function == Operation::TexelFetchOffset) {
      arguments.insert(arguments.begin() + (form.function == Operation::TextureSize ? 1 : 2), build_.constant(0));
      return;
    }
    for (size_t at = 1; at < (form.has_gradients ? 4U : 2U); ++at) {
      const TypeId type = tree_[arguments[at]].type;
      ExprList scale = build_.list({base_size(sampler_again(arguments[0]))});
      for (uint32_t rest = 2; rest < tree_[type].rows; ++rest) tree_.append(scale, build_.constant(1.0F));
      arguments[at] = build_.binary(Op::Divide, arguments[at], build_.construct(type, scale));
    }
  }

  // An array of shadow maps takes a bias, a level or an offset only as gradients, which a helper works out.
  ExprId by_gradients(const LookupForm& form, Arguments arguments, size_t offset_at) {
    const ExprId offset = offset_at != 0 ? arguments[offset_at] : ExprId{};
    if (offset) arguments.erase(arguments.begin() + static_cast<ptrdiff_t>(offset_at));
    if (arguments.size() == 2) arguments.push_back(build_.constant(0.0F));
    std::vector<VariableId> parameters;
    for (const ExprId argument : arguments)
      parameters.push_back(build_.temporary(tree_[argument].type, Precision::High, Storage::InParam));
    const auto parameter = [&](size_t at) { return build_.variable(parameters[at]); };

    constexpr TypeId kVec2 = vector_type(Base::Float, 2);
    const auto gradient = [&](NameId derivative) {
      const ExprId factor = build_.builtin(known_name("exp2"), {parameter(2)});
      if (form.function == Operation::TextureLod || form.function == Operation::TextureLodOffset) {
        const ExprId width = build_.construct(kFloat, {swizzle(base_size(parameter(0)), "x")});
        return build_.construct(kVec2, {build_.binary(Op::Divide, factor, width), build_.constant(0.0F)});
      }
      if (shader_.stage == Stage::Vertex) return build_.constant(kVec2, Scalar{});
      return build_.binary(Op::Multiply, es300_builtin(derivative, swizzle(parameter(1), "xy")), factor);
    };
    const ExprId dx = gradient(known_name("dFdx"));
    const ExprId dy = gradient(known_name("dFdy"));
    const ExprId result =
        offset ? build_.builtin(known_name("textureGradOffset"), {parameter(0), parameter(1), dx, dy, offset})
               : build_.builtin(known_name("textureGrad"), {parameter(0), parameter(1), dx, dy});
    helpers_.push_back(
        build_.function(kFloat, Precision::High, parameters, build_.block({build_.jump(StmtKind::Return, result)})));
    return build_.call(helpers_.back(), {arguments[0], arguments[1], arguments[2]});
  }

  // The builder would take ES 1.00's, which needs an extension.
  ExprId es300_builtin(NameId name, ExprId argument) {
    const ExprId call = build_.builtin(name, {argument});
    for (const BuiltinOverload& overload : overloads_named(name)) {
      if (overload.parameters[0] == tree_[argument].type && overload.availability.extension == Extension::None)
        tree_[call].payload = id_of(overload).index;
    }
    return call;
  }

  Shader& shader_;
  const uint32_t version_;
  Tree& tree_ = shader_.tree;
  Builder build_{tree_};
  std::vector<FunctionId> helpers_;
};

}  // namespace

void port_lookups(Shader& shader, Target target) {
  if (native_version(target) == 0) use_es_samplers(shader.tree);
  LookupPorter(shader, native_version(target)).run();
}

}  // namespace glvet::desktop
