function flu_agents(n)
% Influenza among 300 people on a ring of contacts, for n days.
% Stresses a struct array with text and vector fields, and global variables.
global seed settings
seed = 12345;
settings.transmission = 0.08;
settings.illDays = 6;
settings.immuneDays = 25;
count = 300;
for k = 1:count
    people(k).state = 'susceptible';
    people(k).days = 0;
    people(k).contacts = mod(k - 1 + [1, 2, count - 1, 7 * k + (1:mod(k, 3))], count) + 1;
    people(k).episodes = [];
end

tic;
ill = zeros(1, n);
for day = 1:n
    people = expose(people, ceil(count * draw()), day);
    for k = 1:count
        people(k).days = people(k).days + 1;
        if strcmp(people(k).state, 'ill')
            for other = people(k).contacts
                if draw() < settings.transmission
                    people = expose(people, other, day);
                end
            end
            if people(k).days > settings.illDays
                people(k).state = 'immune';
                people(k).days = 0;
            end
        elseif strcmp(people(k).state, 'immune') && people(k).days > settings.immuneDays
            people(k).state = 'susceptible';
        end
    end
    ill(day) = sum(strcmp({people.state}, 'ill'));
end
t = toc;

check = sum(ill) + sum([people.episodes]);
fprintf('checksum %.12g\n', check);
fprintf('seconds %.6f\n', t);
end

function people = expose(people, k, day)
if strcmp(people(k).state, 'susceptible')
    people(k).state = 'ill';
    people(k).days = 0;
    people(k).episodes(end+1) = day;
end
end

function u = draw()
global seed
seed = mod(16807 * seed, 2147483647);
u = seed / 2147483647;
end
