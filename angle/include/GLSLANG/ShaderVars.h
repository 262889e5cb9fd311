// A shader's interface, in the form and with the names of Mozilla's fork of ANGLE. See docs/angle.md.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace sh {

using GLenum = unsigned int;

enum InterpolationType {
  INTERPOLATION_SMOOTH,
  INTERPOLATION_CENTROID,
  INTERPOLATION_SAMPLE,
  INTERPOLATION_FLAT,
  INTERPOLATION_NOPERSPECTIVE,
};

// `centroid` and `sample` need not agree between stages.
bool InterpolationTypesMatch(InterpolationType a, InterpolationType b);

// WebGL has only std140 uniform blocks.
enum BlockLayoutType {
  BLOCKLAYOUT_STANDARD,
  BLOCKLAYOUT_STD140 = BLOCKLAYOUT_STANDARD,
  BLOCKLAYOUT_STD430,
  BLOCKLAYOUT_PACKED,
  BLOCKLAYOUT_SHARED,
};
enum class BlockType { BLOCK_UNIFORM, BLOCK_BUFFER };

struct ShaderVariable {
  ShaderVariable() = default;
  ShaderVariable(GLenum gl_type) : type(gl_type) {}
  ShaderVariable(GLenum gl_type, unsigned int length) : type(gl_type), arraySizes{length} {}

  bool isArray() const { return !arraySizes.empty(); }
  bool isArrayOfArrays() const { return arraySizes.size() > 1; }
  unsigned int getOutermostArraySize() const { return isArray() ? arraySizes.back() : 0; }
  unsigned int getArraySizeProduct() const;  // 1 if it is not an array
  bool isStruct() const { return !fields.empty(); }
  const std::string& getStructName() const { return structOrBlockName; }
  bool isBuiltIn() const { return name.compare(0, 3, "gl_") == 0; }

  // Follows a name as a driver reports it, such as "_ua[1]._ub", from this variable to the part that it names. Gives
  // that part and the page's spelling, "a[1].b", or false if there is none.
  bool findInfoByMappedName(const std::string& mapped, const ShaderVariable** leaf, std::string* original) const;

  bool isSameUniformAtLinkTime(const ShaderVariable& other) const;
  bool isSameInterfaceBlockFieldAtLinkTime(const ShaderVariable& other) const;
  bool isSameVaryingAtLinkTime(const ShaderVariable& other, int version = 100) const;

  GLenum type = 0;       // such as GL_FLOAT_VEC3; 0 for a struct
  GLenum precision = 0;  // such as GL_HIGH_FLOAT; 0 for a bool, a sampler or a struct
  std::string name;
  std::string mappedName;
  std::vector<unsigned int> arraySizes;
  bool staticUse = false;  // the source mentions it; a field has its variable's value
  bool active = false;     // code that main reaches mentions it; likewise
  std::vector<ShaderVariable> fields;
  std::string structOrBlockName;
  std::string mappedStructOrBlockName;
  bool isRowMajorLayout = false;
  int location = -1;
  int index = -1;  // of a fragment output, for blending
  InterpolationType interpolation = INTERPOLATION_SMOOTH;
  bool isInvariant = false;
};

using Attribute = ShaderVariable;
using InterfaceBlockField = ShaderVariable;
using OutputVariable = ShaderVariable;
using Uniform = ShaderVariable;
using Varying = ShaderVariable;

struct InterfaceBlock {
  bool isArray() const { return arraySize > 0; }
  unsigned int elementCount() const { return std::max(arraySize, 1U); }
  // What stands before the dot in a field's full name, if anything does.
  std::string fieldPrefix() const { return instanceName.empty() ? "" : name; }
  std::string fieldMappedPrefix() const { return instanceName.empty() ? "" : mappedName; }

  bool isSameInterfaceBlockAtLinkTime(const InterfaceBlock& other) const;

  std::string name;
  std::string mappedName;
  std::string instanceName;
  unsigned int arraySize = 0;
  BlockLayoutType layout = BLOCKLAYOUT_STD140;
  BlockType blockType = BlockType::BLOCK_UNIFORM;
  bool staticUse = false;
  bool active = false;
  std::vector<ShaderVariable> fields;
};

}  // namespace sh
