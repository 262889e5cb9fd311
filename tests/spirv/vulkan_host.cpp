// A small Vulkan host for vulkan.py, which loads it as a library. The calls gather one draw's resources, and
// host_draw() uses and frees them. It runs on the first device that is a CPU, and keeps every image in the general
// layout.
#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <vector>

// vulkan.py mirrors these two.
struct TextureSettings {
  VkImageViewType shape;
  VkFormat format;
  uint32_t side;
  uint32_t layers;
  uint32_t levels;
  VkFilter filter;
  VkSamplerMipmapMode between_levels;
  uint32_t uses_mipmaps;
  std::array<VkSamplerAddressMode, 3> wraps;
  VkCompareOp comparison;
};

struct DrawSettings {
  uint32_t side;
  VkPrimitiveTopology topology;
  int32_t first_vertex;
  uint32_t instances;
  VkSampleCountFlagBits samples;
  uint32_t blends_two_sources;  // the result is their product
  float near;
  float far;
  float depth_limit;  // a fragment that is deeper fails
};

namespace {

constexpr VkDeviceSize kPixelBytes = 16;
constexpr VkImageLayout kGeneral = VK_IMAGE_LAYOUT_GENERAL;

void check(VkResult result, int line = __builtin_LINE()) {
  if (result == VK_SUCCESS) return;
  std::fprintf(stderr, "vulkan_host.cpp:%d: Vulkan gave %d\n", line, result);
  std::exit(1);
}

struct Buffer {
  VkBuffer handle;
  void* bytes;
};

struct Image {
  VkImage handle;
  VkImageView view;
};

class Host {
 public:
  Host() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo about{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance{};
    check(vkCreateInstance(&about, nullptr, &instance));
    std::array<VkPhysicalDevice, 16> all{};
    uint32_t count = all.size();
    check(vkEnumeratePhysicalDevices(instance, &count, all.data()));
    for (uint32_t at = 0; at < count && device_ == nullptr; ++at) {
      VkPhysicalDeviceProperties properties{};
      vkGetPhysicalDeviceProperties(all[at], &properties);
      if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) open(all[at]);
    }
    check(device_ != nullptr ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);
    begin();
  }

  void add_buffer(uint32_t set, uint32_t binding, const void* bytes, size_t size) {
    bind(set, binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER).pBufferInfo =
        &buffer_views_.emplace_back(VkDescriptorBufferInfo{buffer(bytes, size).handle, 0, size});
  }

  // `texels` go by level, and within one by layer.
  void add_texture(uint32_t set, uint32_t binding, const TextureSettings& settings, const void* texels, size_t size) {
    const bool is_depth = settings.format == VK_FORMAT_D32_SFLOAT;
    const bool is_volume = settings.shape == VK_IMAGE_VIEW_TYPE_3D;
    const Image texture = image(settings, VK_IMAGE_USAGE_SAMPLED_BIT, VK_SAMPLE_COUNT_1_BIT);
    VkBuffer source = buffer(texels, size).handle;
    VkDeviceSize offset = 0;
    for (uint32_t level = 0; level < settings.levels; ++level) {
      const uint32_t side = settings.side >> level;
      const VkBufferImageCopy copy{.bufferOffset = offset,
                                   .imageSubresource = {aspect_of(settings.format), level, 0, settings.layers},
                                   .imageExtent = {side, side, is_volume ? side : 1}};
      vkCmdCopyBufferToImage(commands_, source, texture.handle, kGeneral, 1, &copy);
      offset += (is_depth ? sizeof(float) : kPixelBytes) * side * side * copy.imageExtent.depth * settings.layers;
    }
    const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = settings.filter,
                                      .minFilter = settings.filter,
                                      .mipmapMode = settings.between_levels,
                                      .addressModeU = settings.wraps[0],
                                      .addressModeV = settings.wraps[1],
                                      .addressModeW = settings.wraps[2],
                                      .compareEnable = is_depth ? VK_TRUE : VK_FALSE,
                                      .compareOp = settings.comparison,
                                      .maxLod = settings.uses_mipmaps != 0 ? VK_LOD_CLAMP_NONE : 0};
    bind(set, binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER).pImageInfo = &image_views_.emplace_back(
        VkDescriptorImageInfo{make(vkCreateSampler, vkDestroySampler, sampler), texture.view, kGeneral});
  }

  void add_attribute(uint32_t location, VkFormat format, const void* bytes, size_t size) {
    const auto binding = static_cast<uint32_t>(streams_.size());
    streams_.push_back({binding, kPixelBytes, VK_VERTEX_INPUT_RATE_VERTEX});
    attributes_.push_back({location, binding, format, 0});
    const Buffer stream = buffer(bytes, size);
    const VkDeviceSize offset = 0;
    vkCmdBindVertexBuffers(commands_, binding, 1, &stream.handle, &offset);
  }

  void add_target(uint32_t location, VkFormat format) {
    if (formats_.size() <= location) formats_.resize(location + 1, VK_FORMAT_UNDEFINED);
    formats_[location] = format;
  }

  void add_stage(VkShaderStageFlagBits stage, const uint32_t* code, size_t size) {
    const VkShaderModuleCreateInfo about{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    stages_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                       .stage = stage,
                       .module = make(vkCreateShaderModule, vkDestroyShaderModule, about),
                       .pName = "main"});
  }

  // Each target's pixels go to its place in `pixels`. What is not drawn holds -1.
  void draw(const DrawSettings& settings, const uint32_t* indices, uint32_t index_count, char* pixels) {
    bind_pipeline(settings, bind_sets());
    vkCmdBindIndexBuffer(commands_, buffer(indices, index_count * sizeof(uint32_t)).handle, 0, VK_INDEX_TYPE_UINT32);
    std::vector<VkRenderingAttachmentInfo> colors;
    std::vector<VkImage> results(formats_.size());
    for (VkImage& result : results) colors.push_back(attachment(settings, formats_[colors.size()], result));
    VkImage depths{};
    const VkRenderingAttachmentInfo depth = attachment(settings, VK_FORMAT_D32_SFLOAT, depths);
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {{}, {settings.side, settings.side}},
                                    .layerCount = 1,
                                    .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
                                    .pColorAttachments = colors.data(),
                                    .pDepthAttachment = &depth};
    barrier();
    vkCmdBeginRendering(commands_, &rendering);
    vkCmdDrawIndexed(commands_, index_count, settings.instances, 0, settings.first_vertex, 0);
    vkCmdEndRendering(commands_);
    barrier();

    const size_t image_bytes = kPixelBytes * settings.side * settings.side;
    const Buffer readback = buffer(pixels, image_bytes * std::max<size_t>(results.size(), 1));
    for (size_t at = 0; at < results.size(); ++at) {
      const VkBufferImageCopy copy{.bufferOffset = at * image_bytes,
                                   .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {settings.side, settings.side, 1}};
      if (results[at] != nullptr) vkCmdCopyImageToBuffer(commands_, results[at], kGeneral, readback.handle, 1, &copy);
    }
    submit();
    std::memcpy(pixels, readback.bytes, image_bytes * results.size());
    for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
    begin();
  }

 private:
  static VkImageAspectFlags aspect_of(VkFormat format) {
    return format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  }

  // Robust access stays off, so that the driver bounds no index that it need not.
  void open(VkPhysicalDevice physical) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                 .dynamicRendering = VK_TRUE};
    const VkPhysicalDeviceFeatures features{.independentBlend = VK_TRUE,
                                            .sampleRateShading = VK_TRUE,
                                            .dualSrcBlend = VK_TRUE,
                                            .largePoints = VK_TRUE,
                                            .shaderClipDistance = VK_TRUE,
                                            .shaderCullDistance = VK_TRUE};
    const VkDeviceCreateInfo about{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &newer,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue,
                                   .pEnabledFeatures = &features};
    check(vkCreateDevice(physical, &about, nullptr, &device_));
    vkGetDeviceQueue(device_, 0, 0, &queue_);
  }

  // Makes an object that lasts for this draw.
  template <typename Info, typename Handle>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& about) {
    Handle handle{};
    check(create(device_, &about, nullptr, &handle));
    cleanups_.emplace_back([=, this] { destroy(device_, handle, nullptr); });
    return handle;
  }

  void begin() {
    bindings_ = {};
    writes_.clear();
    write_sets_.clear();
    buffer_views_.clear();
    image_views_.clear();
    streams_.clear();
    attributes_.clear();
    formats_.clear();
    stages_.clear();
    const VkCommandBufferAllocateInfo about{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = make(vkCreateCommandPool, vkDestroyCommandPool,
                            VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}),
        .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device_, &about, &commands_));
    const VkCommandBufferBeginInfo start{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &start));
  }

  void submit() {
    check(vkEndCommandBuffer(commands_));
    const VkSubmitInfo work{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue_, 1, &work, nullptr));
    check(vkQueueWaitIdle(queue_));
  }

  void barrier(const VkImageMemoryBarrier* transition = nullptr) {
    const VkMemoryBarrier all{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &all,
                         0, nullptr, transition != nullptr ? 1 : 0, transition);
  }

  // A CPU device has one type of memory.
  VkDeviceMemory memory(const VkMemoryRequirements& needs) {
    return make(vkAllocateMemory, vkFreeMemory,
                VkMemoryAllocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size});
  }

  Buffer buffer(const void* bytes, size_t size) {
    constexpr VkBufferUsageFlags kAnyUse = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    Buffer made{make(vkCreateBuffer, vkDestroyBuffer,
                     VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = kAnyUse}),
                nullptr};
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, made.handle, &needs);
    VkDeviceMemory store = memory(needs);
    check(vkBindBufferMemory(device_, made.handle, store, 0));
    check(vkMapMemory(device_, store, 0, size, 0, &made.bytes));
    std::memcpy(made.bytes, bytes, size);
    return made;
  }

  Image image(const TextureSettings& settings, VkImageUsageFlags use, VkSampleCountFlagBits samples) {
    const bool is_volume = settings.shape == VK_IMAGE_VIEW_TYPE_3D;
    const VkImageCreateInfo about{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .flags = settings.shape == VK_IMAGE_VIEW_TYPE_CUBE
                                               ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT}
                                               : 0,
                                  .imageType = is_volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                  .format = settings.format,
                                  .extent = {settings.side, settings.side, is_volume ? settings.side : 1},
                                  .mipLevels = settings.levels,
                                  .arrayLayers = settings.layers,
                                  .samples = samples,
                                  .usage = use | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImage handle = make(vkCreateImage, vkDestroyImage, about);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, handle, &needs);
    check(vkBindImageMemory(device_, handle, memory(needs), 0));
    const VkImageSubresourceRange whole{aspect_of(settings.format), 0, settings.levels, 0, settings.layers};
    const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .newLayout = kGeneral,
                                          .image = handle,
                                          .subresourceRange = whole};
    barrier(&transition);
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = handle,
                                     .viewType = settings.shape,
                                     .format = settings.format,
                                     .subresourceRange = whole};
    return {handle, make(vkCreateImageView, vkDestroyImageView, view)};
  }

  // `result` is the image to read afterwards: with several samples, their average.
  VkRenderingAttachmentInfo attachment(const DrawSettings& settings, VkFormat format, VkImage& result) {
    VkRenderingAttachmentInfo made{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                   .imageLayout = kGeneral,
                                   .resolveImageLayout = kGeneral,
                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    if (format == VK_FORMAT_UNDEFINED) return made;
    const bool is_depth = format == VK_FORMAT_D32_SFLOAT;
    const VkImageUsageFlags use =
        is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const TextureSettings shape{VK_IMAGE_VIEW_TYPE_2D, format, settings.side, 1, 1};
    Image drawn = image(shape, use, settings.samples);
    made.imageView = drawn.view;
    made.clearValue.color = format == VK_FORMAT_R32G32B32A32_SFLOAT ? VkClearColorValue{.float32 = {-1, -1, -1, -1}}
                                                                    : VkClearColorValue{.int32 = {-1, -1, -1, -1}};
    if (is_depth) made.clearValue.depthStencil = {settings.depth_limit, 0};
    if (!is_depth && settings.samples != VK_SAMPLE_COUNT_1_BIT) {
      drawn = image(shape, use, VK_SAMPLE_COUNT_1_BIT);
      made.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
      made.resolveImageView = drawn.view;
    }
    result = drawn.handle;
    return made;
  }

  VkWriteDescriptorSet& bind(uint32_t set, uint32_t binding, VkDescriptorType type) {
    bindings_.at(set).push_back(
        {binding, type, 1, set == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT});
    write_sets_.push_back(set);
    return writes_.emplace_back(VkWriteDescriptorSet{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                     .dstBinding = binding,
                                                     .descriptorCount = 1,
                                                     .descriptorType = type});
  }

  VkPipelineLayout bind_sets() {
    std::vector<VkDescriptorSetLayout> layouts;
    for (const std::vector<VkDescriptorSetLayoutBinding>& set : bindings_) {
      const VkDescriptorSetLayoutCreateInfo about{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = static_cast<uint32_t>(set.size()),
                                                  .pBindings = set.data()};
      layouts.push_back(make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, about));
    }
    const auto count = static_cast<uint32_t>(writes_.size());
    const std::array<VkDescriptorPoolSize, 2> sizes{
        {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count + 1}, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count + 1}}};
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = kSets,
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()};
    const VkDescriptorSetAllocateInfo wanted{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = make(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool),
        .descriptorSetCount = kSets,
        .pSetLayouts = layouts.data()};
    std::array<VkDescriptorSet, kSets> sets{};
    check(vkAllocateDescriptorSets(device_, &wanted, sets.data()));
    for (uint32_t at = 0; at < count; ++at) writes_[at].dstSet = sets[write_sets_[at]];
    vkUpdateDescriptorSets(device_, count, writes_.data(), 0, nullptr);
    const VkPipelineLayoutCreateInfo about{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = kSets, .pSetLayouts = layouts.data()};
    VkPipelineLayout layout = make(vkCreatePipelineLayout, vkDestroyPipelineLayout, about);
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, kSets, sets.data(), 0, nullptr);
    return layout;
  }

  void bind_pipeline(const DrawSettings& settings, VkPipelineLayout layout) {
    const auto side = static_cast<float>(settings.side);
    const VkViewport viewport{0, 0, side, side, settings.near, settings.far};
    const VkRect2D scissor{{}, {settings.side, settings.side}};
    const auto target_count = static_cast<uint32_t>(formats_.size());
    const std::vector<VkPipelineColorBlendAttachmentState> blends(
        target_count,
        {.blendEnable = settings.blends_two_sources,
         .srcColorBlendFactor = settings.blends_two_sources != 0 ? VK_BLEND_FACTOR_SRC1_COLOR : VK_BLEND_FACTOR_ONE,
         .srcAlphaBlendFactor = settings.blends_two_sources != 0 ? VK_BLEND_FACTOR_SRC1_ALPHA : VK_BLEND_FACTOR_ONE,
         .colorWriteMask = 0xF});

    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = static_cast<uint32_t>(streams_.size()),
        .pVertexBindingDescriptions = streams_.data(),
        .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes_.size()),
        .pVertexAttributeDescriptions = attributes_.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = settings.topology};
    const VkPipelineViewportStateCreateInfo view{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                 .viewportCount = 1,
                                                 .pViewports = &viewport,
                                                 .scissorCount = 1,
                                                 .pScissors = &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = settings.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthCompareOp = settings.depth_limit < 1 ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_ALWAYS};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = target_count,
                                                    .pAttachments = blends.data()};
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = target_count,
                                                .pColorAttachmentFormats = formats_.data(),
                                                .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
    const VkGraphicsPipelineCreateInfo about{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                             .pNext = &formats,
                                             .stageCount = static_cast<uint32_t>(stages_.size()),
                                             .pStages = stages_.data(),
                                             .pVertexInputState = &input,
                                             .pInputAssemblyState = &assembly,
                                             .pViewportState = &view,
                                             .pRasterizationState = &raster,
                                             .pMultisampleState = &samples,
                                             .pDepthStencilState = &depth,
                                             .pColorBlendState = &blend,
                                             .layout = layout};
    VkPipeline pipeline{};
    check(vkCreateGraphicsPipelines(device_, nullptr, 1, &about, nullptr, &pipeline));
    cleanups_.emplace_back([=, this] { vkDestroyPipeline(device_, pipeline, nullptr); });
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  }

  static constexpr uint32_t kSets = 2;  // one for each stage

  VkDevice device_{};
  VkQueue queue_{};
  VkCommandBuffer commands_{};
  std::vector<std::function<void()>> cleanups_;
  std::array<std::vector<VkDescriptorSetLayoutBinding>, kSets> bindings_;
  std::vector<VkWriteDescriptorSet> writes_;
  std::vector<uint32_t> write_sets_;
  std::deque<VkDescriptorBufferInfo> buffer_views_;
  std::deque<VkDescriptorImageInfo> image_views_;
  std::vector<VkVertexInputBindingDescription> streams_;
  std::vector<VkVertexInputAttributeDescription> attributes_;
  std::vector<VkFormat> formats_;  // of the targets, by location
  std::vector<VkPipelineShaderStageCreateInfo> stages_;
};

Host& host() {
  static Host only;
  return only;
}

}  // namespace

extern "C" {

void host_buffer(uint32_t set, uint32_t binding, const void* bytes, uint32_t size) {
  host().add_buffer(set, binding, bytes, size);
}
void host_texture(uint32_t set, uint32_t binding, const TextureSettings* settings, const void* texels, uint32_t size) {
  host().add_texture(set, binding, *settings, texels, size);
}
void host_attribute(uint32_t location, VkFormat format, const void* bytes, uint32_t size) {
  host().add_attribute(location, format, bytes, size);
}
void host_target(uint32_t location, VkFormat format) { host().add_target(location, format); }
void host_stage(VkShaderStageFlagBits stage, const uint32_t* code, uint32_t size) {
  host().add_stage(stage, code, size);
}
void host_draw(const DrawSettings* settings, const uint32_t* indices, uint32_t index_count, char* pixels) {
  host().draw(*settings, indices, index_count, pixels);
}
}
