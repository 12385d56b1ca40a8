# Everything that building, testing and linting need. tools/dev installs it into .deps/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Linked into the programs
  - libz3=5.1.0
  - antlr-cpp-runtime=4.13.1
  - llvmdev=22.1.0
  - gmp=6.3.0
  - cadical=3.0.1
  - cli11=2.7.2
  - pugixml=1.15
  - zlib=1.3.2
  # Build
  - gxx_linux-64=15.3.0
  - sysroot_linux-64=2.34
  - antlr=4.13.1
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - patchelf=0.19.2
  - pip
  # Tests and linters
  - python=3.12
  - lit=22.1.1
  - psutil=7.2.2
  - llvm-tools=22.1.0
  - catch2=3.16.0
  - parallel=20260922
  - nvim=0.12.2
  - pytest=9.1.1
  - pandas=3.0.6
  - pandas-stubs=3.0.0.260204
  - clang-22=22.1.0
  - clang-tools=22.1.0
  - ruff=0.16.9
  - mypy=1.20.0
