! Calls the module that matc makes of relax.m: a plate with one hot edge.
program plate
  use, intrinsic :: iso_fortran_env, only: real64
  use relax_m, only: relax
  implicit none
  real(real64) :: start(9, 9), sweeps
  real(real64), allocatable :: temperature(:, :)

  start = 0
  start(:, 1) = 100
  call relax(start, 1e-10_real64, temperature, sweeps)
  print '(a, f6.3, a, i0, a)', 'the centre is at ', temperature(5, 5), ' after ', nint(sweeps), ' sweeps'
end program plate
