#include "share/classfile/boot_class_path.hpp"

#include <fmt/core.h>
#include <jni.h>

#include <map>
#include <stdexcept>

#include "share/classfile/class_loader_data.hpp"
#include "share/classfile/class_path.hpp"
#include "share/classfile/modules.hpp"
#include "share/port/os.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/utilities/big_endian.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {

namespace {

/// `lib/modules`, through the JDK's libjimage.
class ModuleImage {
 public:
  explicit ModuleImage(const std::string& path) {
    jint error = 0;
    image_ = reinterpret_cast<Open>(jdk_function("jimage", "JIMAGE_Open"))(path.c_str(), &error);
    if (image_ == nullptr) {
      throw std::runtime_error(fmt::format("Cannot open the module image {} (error {})", path, error));
    }
  }

  std::optional<Bytes> read(const Symbol* module, const std::string& file_name, Arena& arena) const {
    jlong size = 0;
    const jlong location = find_resource_(image_, module->c_str(), "", file_name.c_str(), &size);
    if (location == 0) {
      return std::nullopt;
    }
    const std::span<uint8_t> bytes = arena.create_array<uint8_t>(static_cast<size_t>(size));
    get_resource_(image_, location, bytes.data(), size);
    return bytes;
  }

  uint16_t class_file_version() const {
    constexpr size_t kMajorVersionOffset = 6;
    jlong size = 0;
    const jlong location = find_resource_(image_, "java.base", "", "java/lang/Object.class", &size);
    if (location == 0) {
      throw std::runtime_error("The module image has no java/lang/Object");
    }
    std::vector<uint8_t> bytes(static_cast<size_t>(size));
    get_resource_(image_, location, bytes.data(), size);
    return read_u2(&bytes.at(kMajorVersionOffset));
  }

 private:
  using Open = void* (*)(const char* path, jint* error);
  using FindResource = jlong (*)(void* image, const char* module, const char* version, const char* name, jlong* size);
  using GetResource = jlong (*)(void* image, jlong location, uint8_t* bytes, jlong size);

  void* image_;
  FindResource find_resource_ = reinterpret_cast<FindResource>(jdk_function("jimage", "JIMAGE_FindResource"));
  GetResource get_resource_ = reinterpret_cast<GetResource>(jdk_function("jimage", "JIMAGE_GetResource"));
};

const ModuleImage& module_image() {
  static const ModuleImage kImage(fmt::format("{0}{1}lib{1}modules", flags().java_home, os::kFileSeparator));
  return kImage;
}

struct Sources {
  std::map<std::string, ClassPath, std::less<>> patches{};
  ClassPath appended{};
};

Sources* sources = nullptr;

std::optional<BootClassFile> search(ClassPath& path, const std::string& file_name) {
  // A name with a dot is not a class name, and in a folder it could lead outside.
  if (path.empty() || file_name.find('.') != file_name.rfind('.')) {
    return std::nullopt;
  }
  const SafeRegion safe;
  std::optional<ClassPath::File> file = path.find(file_name);
  if (!file) {
    return std::nullopt;
  }
  return BootClassFile{.image_bytes = {}, .other_bytes = std::move(file->bytes), .path = file->source};
}

}  // namespace

uint16_t BootClassPath::class_file_version() {
  return module_image().class_file_version();
}

void BootClassPath::initialize() {
  sources = new Sources;
  for (const std::string& patch : flags().patch_modules) {
    if (const size_t equals = patch.find('='); equals != std::string::npos) {
      sources->patches[patch.substr(0, equals)].append(std::string_view(patch).substr(equals + 1));
    }
  }
  for (const std::string& paths : flags().boot_class_path_append) {
    sources->appended.append(paths);
  }
}

std::optional<BootClassFile> BootClassPath::find(std::string_view class_name) {
  ClassLoaderData& boot = ClassLoaderData::boot();
  const Module& module = Modules::module_for(package_name_of(class_name), boot);
  const std::string file_name = std::string(class_name).append(".class");
  if (!module.is_named()) {
    return search(sources->appended, file_name);
  }
  if (const auto patch = sources->patches.find(module.name->view()); patch != sources->patches.end()) {
    if (std::optional<BootClassFile> file = search(patch->second, file_name)) {
      return file;
    }
  }
  if (const std::optional<Bytes> bytes = module_image().read(module.name, file_name, boot.arena())) {
    return BootClassFile{.image_bytes = *bytes, .other_bytes = {}, .path = {}};
  }
  return std::nullopt;
}

}  // namespace landfall
