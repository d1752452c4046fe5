function clinic_queue(n)
% A discrete-event simulation of n patients who wait for three doctors.
% Stresses handle classes, their methods and properties, and structs as messages.
tic;
agenda = EventHeap();
stream = Lehmer(2024);
waiting = [];
idle = 3;
arrived = 0;
totalWait = 0;
longest = 0;
agenda.push(stream.exponential(1), struct('kind', 'arrival', 'patient', 1));
while ~agenda.isEmpty()
    [now, event] = agenda.pop();
    switch event.kind
        case 'arrival'
            arrived = arrived + 1;
            waiting(end+1) = now;
            if arrived < n
                agenda.push(now + stream.exponential(1), struct('kind', 'arrival', 'patient', arrived + 1));
            end
        case 'departure'
            idle = idle + 1;
    end
    if idle > 0 && ~isempty(waiting)
        totalWait = totalWait + now - waiting(1);
        waiting(1) = [];
        idle = idle - 1;
        agenda.push(now + stream.exponential(2.7), struct('kind', 'departure', 'patient', event.patient));
    end
    longest = max(longest, numel(waiting));
end
t = toc;

check = totalWait + longest + now;
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end
