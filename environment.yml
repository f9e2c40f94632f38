name: marine-agents
channels:
  - conda-forge
  - nodefaults
dependencies:
  # ML-Agents 1.1.0 accepts only Python 3.10.1 to 3.10.12 and NumPy 1.23.
  - python=3.10.12
  - numpy=1.23.5
  - pytorch-cpu=2.8.0
  - setuptools<81
  # PyPI's pyarrow loads the system's C++ library, after which conda's torch cannot be imported.
  - pyarrow-core=23
  # Later SDKs lack the netstandard2.1 pack, which is what Unity compiles against.
  - dotnet-sdk=8.0.408
  - pip
