function peak = pendulum(damping, drive)
% The largest angle that a damped, driven pendulum reaches once it has settled.
dt = 0.01;
angle = 0;
speed = 0;
peak = 0;
for step = 1:200000
    speed = speed + dt * (drive * cos(2 / 3 * step * dt) - damping * speed - sin(angle));
    angle = angle + dt * speed;
    if step > 100000
        peak = max(peak, abs(angle));
    end
end
end
