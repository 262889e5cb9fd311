#include "tree.h"

#include <string>
#include <vector>

#include "builtins.h"
#include "catch.h"

namespace glvet {

TEST_CASE("names keep their handles as the table grows, and known ones survive a reset") {
  Names names(kKnownNames);
  std::vector<std::string> spellings(20000);
  std::vector<NameId> ids;
  ids.reserve(spellings.size());
  for (std::string& spelling : spellings) {
    spelling = "name" + std::to_string(ids.size());
    ids.push_back(names.intern(spelling));
  }
  CHECK(names.size() == kKnownNames.size() + spellings.size());
  CHECK(names.intern(spellings[1234]) == ids[1234]);
  CHECK(names[ids.back()] == spellings.back());

  names.reset();
  CHECK(names.intern("texture2D") == known_name("texture2D"));
  CHECK(names.intern("other").index == kKnownNames.size());
}

TEST_CASE("each type's keyword names that type") {
  Names names(kKnownNames);
  for (uint32_t index = 1; index < kKeywordTypeCount; ++index) {
    CHECK(word(names.intern(type_keyword(TypeId{index}))).type.index == index);
  }
}

TEST_CASE("array types are interned, and their sizes saturate") {
  Types types;
  CHECK(types.array_of(kFloat, 3) == types.array_of(kFloat, 3));
  CHECK(types.array_of(kFloat, 3) != types.array_of(kFloat, 4));
  CHECK(types[types.array_of(matrix_type(4, 4), 1U << 30)].components == UINT32_MAX);
}

TEST_CASE("a node stays where it is while its pool grows") {
  Pool<Expr> pool;
  const Expr* first = &pool[pool.add({.payload = 7})];
  for (int count = 0; count < 5000; ++count) pool.add({});
  CHECK(first == &pool[ExprId{1}]);
  CHECK(first->payload == 7);
}

}  // namespace glvet
