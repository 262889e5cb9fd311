// Builds and draws WGSL with Deno's WebGPU, whose compiler is naga: a JSON job a line in, and a reply a line out.
// webgpu.py makes the jobs.
import { createInterface } from 'node:readline';
import process from 'node:process';

const adapter = await navigator.gpu.requestAdapter();
const RAISED = ['maxInterStageShaderVariables', 'maxColorAttachmentBytesPerSample', 'maxUniformBuffersPerShaderStage'];
const device = await adapter.requestDevice({
  requiredFeatures: ['clip-distances', 'dual-source-blending', 'float32-filterable', 'float32-blendable'],
  requiredLimits: Object.fromEntries(RAISED.map((name) => [name, adapter.limits[name]])),
});
const ROW = 256; // A copy's rows are this many bytes apart, which is 16 pixels.

function bufferOf(base64, usage) {
  const bytes = Uint8Array.fromBase64(base64);
  const buffer = device.createBuffer({ size: bytes.length, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

function viewOf({ format, dimension, levels }) {
  const texture = device.createTexture({
    size: levels[0].size,
    format,
    dimension: dimension === '3d' ? '3d' : '2d',
    mipLevelCount: levels.length,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  levels.forEach(({ size, data }, mipLevel) => {
    const bytes = Uint8Array.fromBase64(data);
    const layout = { bytesPerRow: bytes.length / size[1] / size[2], rowsPerImage: size[1] };
    device.queue.writeTexture({ texture, mipLevel }, bytes, layout, size);
  });
  return texture.createView({ dimension });
}

// Each entry serves both the group's layout and the group.
function entriesOf(job) {
  const entries = job.buffers.map(({ data, ...place }) => ({
    ...place,
    buffer: {},
    resource: { buffer: bufferOf(data, GPUBufferUsage.UNIFORM) },
  }));
  for (const { set, binding, stages, samplerBinding, sampleType, sampler, ...image } of job.textures) {
    const texture = { sampleType, viewDimension: image.dimension };
    entries.push({ set, binding, stages, texture, resource: viewOf(image) });
    if (samplerBinding === undefined) continue;
    const type = sampler.compare ? 'comparison' : 'filtering';
    entries.push({ set, binding: samplerBinding, stages, sampler: { type }, resource: device.createSampler(sampler) });
  }
  return entries.map((entry) => ({ ...entry, visibility: GPUShaderStage[entry.stages[0].toUpperCase()] }));
}

// Gives a buffer that will hold each target's rows.
function draw(job, modules) {
  const entries = entriesOf(job);
  const sets = [0, 1].map((set) => entries.filter((entry) => entry.set === set));
  const layouts = sets.map((entries) => device.createBindGroupLayout({ entries }));
  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: layouts }),
    vertex: {
      module: modules.vertex,
      buffers: job.inputs.map(({ location, format }) => ({
        arrayStride: 16,
        attributes: [{ shaderLocation: location, format, offset: 0 }],
      })),
    },
    fragment: { module: modules.fragment, targets: job.targets },
    primitive: { frontFace: 'cw', topology: job.topology },
    depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'always' },
  });
  const size = [job.size, job.size];
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const images = job.targets.map((target) => target && device.createTexture({ size, format: target.format, usage }));
  const encoder = device.createCommandEncoder();
  const clear = { loadOp: 'clear', storeOp: 'store', clearValue: [-1, -1, -1, -1] };
  const pass = encoder.beginRenderPass({
    colorAttachments: images.map((image) => image && { view: image.createView(), ...clear }),
    depthStencilAttachment: {
      view: device.createTexture({ size, format: 'depth32float', usage }).createView(),
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
      depthClearValue: 1,
    },
  });
  pass.setPipeline(pipeline);
  sets.forEach((entries, set) => pass.setBindGroup(set, device.createBindGroup({ layout: layouts[set], entries })));
  job.inputs.forEach(({ data }, slot) => pass.setVertexBuffer(slot, bufferOf(data, GPUBufferUsage.VERTEX)));
  pass.setIndexBuffer(bufferOf(job.indices, GPUBufferUsage.INDEX), 'uint32');
  pass.drawIndexed(job.indexCount, job.instances, 0, job.firstVertex);
  pass.end();
  const bytesInImage = ROW * job.size;
  const buffer = device.createBuffer({
    size: images.length * bytesInImage,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  images.forEach((texture, at) => {
    if (texture)
      encoder.copyTextureToBuffer({ texture }, { buffer, offset: at * bytesInImage, bytesPerRow: ROW }, size);
  });
  device.queue.submit([encoder.finish()]);
  return buffer;
}

// A job with no targets only has its modules validated.
async function serve(job) {
  device.pushErrorScope('validation');
  const stages = Object.entries(job.code).map(([stage, code]) => [stage, device.createShaderModule({ code })]);
  const buffer = job.targets && draw(job, Object.fromEntries(stages));
  const error = await device.popErrorScope();
  if (error || !buffer) return { error: error?.message };
  await buffer.mapAsync(GPUMapMode.READ);
  return { rows: new Uint8Array(buffer.getMappedRange()).toBase64() };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await serve(JSON.parse(line))));
}
