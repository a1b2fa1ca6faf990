# Run `conda env create -f environment.yml` in this folder.
name: knn-course
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - beautifulsoup4
  - filelock
  - ipywidgets>=8.1
  - joblib
  - jupyterhub>=5.4
  - jupyterlab>=4.4
  - latex2mathml
  - loky
  - matplotlib-base>=3.9
  - msgpack-python
  - nbgrader>=0.9.5,<0.10
  - nh3
  - numpy>=2.0
  - pandas>=2.2
  - psutil
  - python-tzdata
  - rapidfuzz
  - scikit-learn>=1.6
  - threadpoolctl
  - tqdm
  - pip
  - pip:
      - .
