// From an author's text to the text that a browser would be given.
#pragma once

#include "drafts.h"
#include "text/includes.h"

namespace project {

// One way in which an engine or an includer may complete a shader.
struct Wrapping {
  std::vector<std::string> preludes;
  enum { Whole, LibraryEs100, LibraryEs300 } kind = Whole;
};

class Assembly {
 public:
  // `draft` must outlive this.
  explicit Assembly(const Draft& draft);
  Assembly(const Assembly&) = delete;
  Assembly& operator=(const Assembly&) = delete;

  // The text with its includes and modules, as a bundler gives it to the page. three.js's chunks are still directives.
  const MappedText& bundled() const { return bundled_; }
  bool has_chunks() const { return has_chunks_; }
  // At least one. The shader is valid if it is in any of them.
  std::vector<Wrapping> wrappings() const;

  struct Wrapped {
    MappedText text;
    size_t lead = 0;  // about how much of the text comes before the author's
  };
  Wrapped wrap(const Wrapping& wrapping, const Settings& settings);

 private:
  MappedText bundle(const MappedText& text);
  MappedText read_prelude(const std::string& name);

  const Draft& draft_;
  std::optional<Reach> reach_;
  std::optional<Finder> finder_;
  MappedText bundled_;
  MappedText with_chunks_;
  bool has_chunks_ = false;
};

}  // namespace project
