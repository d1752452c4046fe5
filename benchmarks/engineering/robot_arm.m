function robot_arm(n)
% Robotics: a six-joint arm follows n points of a circle, by damped least squares.
arm.a = [0 0.43 0.39 0 0 0];
arm.d = [0.09 0 0 0.11 0.09 0.08];
arm.twist = [pi/2 0 0 pi/2 -pi/2 0];
home = [0.3; -0.8; 1.2; 0.2; 0.5; 0];

tic;
q = home;
travel = 0;
for k = 1:n
    goal = [0.5 + 0.1 * cos(0.05 * k); 0.1 * sin(0.05 * k); 0.1];
    [tip, J] = kinematics(arm, q);
    dq = J' * ((J * J' + 0.01 * eye(3)) \ (goal - tip)) + 0.01 * (home - q);
    q = q + dq;
    travel = travel + norm(dq);
end
t = toc;

fprintf('checksum %.12g\n', travel);
fprintf('seconds %.6f\n', t);
end

function [tip, J] = kinematics(arm, q)
T = eye(4);
spin = zeros(3, 6);
origin = zeros(3, 6);
for j = 1:6
    spin(:, j) = T(1:3, 3);
    origin(:, j) = T(1:3, 4);
    c = cos(q(j));
    s = sin(q(j));
    ca = cos(arm.twist(j));
    sa = sin(arm.twist(j));
    T = T * [c, -s * ca, s * sa, arm.a(j) * c
             s, c * ca, -c * sa, arm.a(j) * s
             0, sa, ca, arm.d(j)
             0, 0, 0, 1];
end
tip = T(1:3, 4);
J = zeros(3, 6);
for j = 1:6
    J(:, j) = cross(spin(:, j), tip - origin(:, j));
end
end
