# The bundle's Python, and a torch without CUDA. pip adds everything else.
name: lare-bundle
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - sel(unix): pytorch=2.13.0=cpu_generic*  # OpenBLAS is far smaller than MKL
  - sel(win): pytorch=2.13.0=cpu_mkl*
  - torchvision=0.28.0
